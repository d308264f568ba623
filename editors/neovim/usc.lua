-- Starts one `usc lsp` for all UnrealScript files. It finds each file's project by itself.

---@type integer?
local client

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = { "*.uc", "*.uci" },
  ---@param event { buf: integer }
  callback = function(event)
    vim.api.nvim_buf_call(event.buf, function() vim.cmd("set filetype=uc") end)
    -- Neovim 0.7 has no `start`.
    client = client or (vim.lsp.start or vim.lsp.start_client)({ name = "usc", cmd = { "usc", "lsp" } })
    if client then
      vim.lsp.buf_attach_client(event.buf, client)
    end
  end,
})
