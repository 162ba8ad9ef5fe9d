/** What a user sees and clicks: dialogs, the chat log, tokens and their HUD. */

import { demand, onlyKeys, strict } from "../strict.mjs";
import { fire, generation, server } from "./core.mjs";

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

export const DialogV2 = strict("DialogV2", {
  wait(config) {
    onlyKeys("DialogV2.wait", config, ["window", "position", "content", "buttons", "rejectClose", "render"]);
    demand(
      config.buttons.length && config.rejectClose === false,
      "a dialog with no button, or one that rejects",
    );
    return new Promise((resolve) => {
      const element = add(document.body, "dialog", { open: true, ariaLabel: config.window.title });
      element.style.width = `${config.position.width}px`;
      const close = async (result = null) => resolve(element.remove() ?? result);
      add(element, "button", { textContent: "✕", onclick: () => close() });
      add(element, "b", { textContent: ` ${config.window.title}` });
      const form = add(element, "form", {
        innerHTML: config.content,
        onsubmit: (event) => event.preventDefault(),
      });
      for (const { action, label } of config.buttons)
        add(form, "button", { textContent: label, onclick: () => close(action) });
      const dialog = strict("dialog", { element, close: () => close(), setPosition: () => {} });
      // A dialog takes the keyboard as it is shown. It also marks a button `autofocus`, and focuses that once it
      // has rendered (foundryvtt/foundryvtt 12895).
      const byDefault = config.buttons.findIndex((button) => button.default);
      Object.assign([...form.querySelectorAll(":scope > button")].at(byDefault), { autofocus: true }).focus();
      queueMicrotask(() => {
        config.render(new Event("render"), dialog);
        element.querySelector("[autofocus]")?.focus();
      });
    });
  },
});

/** A notification is HTML. */
export const notifications = strict(
  "notifications",
  Object.fromEntries(
    ["info", "warn", "error"].map((level) => [
      level,
      (innerHTML) => add(document.querySelector("#notifications"), "li", { className: level, innerHTML }),
    ]),
  ),
);

/** From the v14 types, client/applications/sidebar/tabs/chat.d.mts. */
export const chat = strict("ChatLog", {
  isAtBottom: true,
  scrollBottom: async () => document.querySelector("#chat").lastElementChild?.scrollIntoView(),
});

export function drawChat() {
  const log = document.querySelector("#chat");
  for (const element of [...log.children])
    if (!game.messages.has(element.dataset.messageId)) element.remove();
  for (const message of game.messages.filter(({ visible }) => visible)) {
    const old = log.querySelector(`[data-message-id="${message.id}"]`);
    if (old?.dataset.time === String(message._stats.modifiedTime)) continue;
    const element = add(log, "li", { innerHTML: `${message.flavor} ${message.content}` });
    Object.assign(element.dataset, { messageId: message.id, time: message._stats.modifiedTime });
    old?.replaceWith(element);
    for (const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT); texts.nextNode();) {
      demand(
        !/\[\[.*]]|@\w+\[.*]/.test(texts.currentNode.data),
        "text that chat would turn into a roll or a link",
      );
    }
    element.oncontextmenu = (event) => openMenu(event, element);
    fire("renderChatMessageHTML", message, element, {});
    element.scrollIntoView();
  }
}

const entries = [];

export function drawSidebar() {
  fire("getChatMessageContextOptions", {}, entries);
  const fields = generation >= 14 ? ["label", "visible", "onClick"] : ["name", "condition", "callback"];
  for (const entry of entries) onlyKeys("A menu entry", entry, [...fields, "icon", "group"]);
  fire("renderPlayers", {}, document.querySelector("#players"), {}, {});
}

function openMenu(event, target) {
  event.preventDefault();
  const menu = document.querySelector("#menu");
  menu.replaceChildren();
  for (const entry of entries.filter((entry) => (entry.visible ?? entry.condition)(target))) {
    const onclick = (click) => {
      menu.replaceChildren();
      if (entry.onClick) entry.onClick(click, target);
      else entry.callback(target);
    };
    add(menu, "li", { textContent: entry.label ?? entry.name, onclick });
  }
}

export const PIXI = strict("PIXI", {
  Text: class {
    x = 0;
    width = 10;
    constructor(text) {
      this.text = text;
    }
  },
});

export const controlled = [];

export function drawBoard() {
  const board = document.querySelector("#board");
  for (const token of canvas.scene.tokens) {
    if (!token.object) {
      const children = [];
      token.object = strict("Token", {
        document: token,
        scene: canvas.scene,
        w: 100,
        children,
        release: () => controlled.splice(controlled.indexOf(token.object), 1),
        addChild: (child) => children[children.push(child) - 1],
        get actor() {
          return token.actor;
        },
        get isVisible() {
          return !token.hidden;
        },
      });
      const style = `left: ${token.x}px; top: ${token.y}px`;
      add(board, "div", { className: "token", id: token.id, textContent: token.name, style }).oncontextmenu =
        (event) => {
          event.preventDefault();
          document.querySelector(".hud")?.remove();
          if (!token.isOwner) return;
          const hud = strict("TokenHUD", { document: token, object: token.object });
          fire("renderTokenHUD", hud, add(board, "form", { className: "hud", style }), {}, {});
        };
    }
    fire("refreshToken", token.object, {});
  }
}

export function target(...ids) {
  return server.send({ op: "targets", ids });
}
