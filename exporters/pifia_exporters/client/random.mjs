/** A random id, as for an event that happens in one tab only. Plain http pages have no `randomUUID`. */
export function freshId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}
