/** Turns the protocol's JSON Schemas into types, so the browser code is checked against the Python models. */

import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";

const schemas = new URL("../../schemas/pifia_schemas/json/", import.meta.url);
const out = new URL("generated/", import.meta.url);
const names = (await readdir(schemas))
  .map((file) => file.replace(/\.json$/, ""))
  .filter((name) => !["pack", "whole_pack"].includes(name));

await mkdir(out, { recursive: true });
for (const name of names) {
  const schema = JSON.parse(await readFile(new URL(`${name}.json`, schemas), "utf8"));
  const options = {
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
    strictIndexSignatures: name.endsWith(".params"),
    format: false,
  };
  await writeFile(new URL(`${name}.d.ts`, out), await compile({ ...schema, title: "Root" }, "Root", options));
}

const methods = names.filter((name) => name.endsWith(".params")).map((name) => name.split(".")[0]);
const root = (name) => `import("./${names.includes(name) ? name : "resolution"}").Root`;
const lines = methods.map(
  (m) => `  ${m}: { params: ${root(`${m}.params`)}; result: ${root(`${m}.result`)} };`,
);
await writeFile(new URL("methods.d.ts", out), `export interface Methods {\n${lines.join("\n")}\n}\n`);
