/** The build adds `pyodide.asm.mjs`. */

export default function createPyodideModule(settings: object): Promise<object>;
