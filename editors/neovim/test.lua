-- Edits the tests' project in a headless Neovim, with `usc` on the PATH. It saves nothing.

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 20), "waited in vain for " .. what)
end

local function test()
  vim.cmd("edit tests/editor/Keep/Classes/Gate.uc")
  local line = vim.fn.search("Wicket.Width =")
  vim.fn.setline(line, '\tTag = name("caf\195\169 \240\159\154\170" $ Wicket.Widht);')
  wait_for("an error", function() return #vim.diagnostic.get(0) == 1 end)
  local found = vim.diagnostic.get(0)[1]
  assert(vim.fn.getline(line):sub(found.col + 1, found.end_col) == "Widht", vim.inspect(found))

  vim.ui.select = function(choices, _, choose) choose(choices[1]) end
  vim.fn.search("Widht")
  vim.lsp.buf.code_action()
  wait_for("the quick fix", function() return #vim.diagnostic.get(0) == 0 end)

  vim.lsp.buf.rename("Breadth")
  wait_for("the new name", function() return vim.fn.getline(line):find("Wicket.Breadth") ~= nil end)
  -- Neovim sends the changes to the other buffers a moment later.
  wait_for("the other files", function()
    local _, answer = next(vim.lsp.buf_request_sync(0, "workspace/symbol", { query = "Breadth" }) or {})
    return answer ~= nil and #answer.result == 1
  end)
  vim.lsp.buf.definition()
  wait_for("the definition", function() return vim.fn.expand("%:t") == "Door.uc" end)
  assert(vim.fn.getline(".") == "\tvar float Breadth;", vim.fn.getline("."))

  vim.fn.setline(".", "var  float Breadth ;")
  local format = vim.lsp.buf.format or vim.lsp.buf.formatting_sync
  format()
  wait_for("the formatter", function() return vim.fn.search("^\tvar float Breadth;$", "cn") > 0 end)
end

local has_passed, failure = pcall(test)
io.stderr:write(has_passed and "ok" or failure, "\n")
vim.cmd(has_passed and "qall!" or "cquit!")
