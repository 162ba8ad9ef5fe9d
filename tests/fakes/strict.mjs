/** Reading anything that a fake doesn't know throws, so a made-up API can't pass a test. */
export function strict(name, target) {
  return new Proxy(target, {
    get(object, key, receiver) {
      if (typeof key === "symbol" || key in object || ["then", "toJSON"].includes(key)) {
        return Reflect.get(object, key, receiver);
      }
      throw new Error(`The fake has no ${name}.${key}`);
    },
  });
}

export function demand(condition, complaint) {
  if (!condition) throw new Error(`The fake refuses: ${complaint}`);
}

export function onlyKeys(name, data, allowed) {
  for (const key of Object.keys(data)) demand(allowed.includes(key), `${name} has no field ${key}`);
}
