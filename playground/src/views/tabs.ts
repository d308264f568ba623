// The row of a project's files.

import { box, element } from "./dom";

export interface Tab {
  name: string;
  hasErrors: boolean;
}

export function showTabs(tabs: Tab[], current: string, choose: (name: string) => void): void {
  const list = box("tabs");
  const hadFocus = list.contains(document.activeElement);
  const buttons = tabs.map(({ name, hasErrors }, index) => {
    const isCurrent = name === current;
    const tab = element("button", { role: "tab", ariaSelected: String(isCurrent), tabIndex: isCurrent ? 0 : -1 }, name);
    tab.classList.toggle("has-errors", hasErrors);
    tab.onclick = () => choose(name);
    tab.onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = step && tabs.at((index + step) % tabs.length);
      if (next) choose(next.name);
    };
    return tab;
  });
  list.replaceChildren(...buttons);
  if (hadFocus) buttons.find((tab) => tab.tabIndex === 0)?.focus();
}
