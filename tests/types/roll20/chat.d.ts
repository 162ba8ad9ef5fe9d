// What scripts.py writes ahead of chat.js.

declare const CHAT_SYNTAX: string;
declare const LOOK_ALIKES: Record<string, string>;
