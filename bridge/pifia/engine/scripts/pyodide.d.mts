/** What the engine uses of Pyodide, of Emscripten's file system and of its own Python. The build adds `pyodide.mjs`. */

export interface FileNode {
  mode: number;
  mtime: number;
  usedBytes?: number;
  contents: Record<string, FileNode> | Uint8Array | Int8Array;
  node_ops: {
    getattr(node: FileNode): object;
    setattr(node: FileNode, wanted: { size?: number }): void;
    mknod(parent: FileNode, name: string, mode: number, device: number): FileNode;
    rename(node: FileNode, newParent: FileNode, newName: string): void;
    unlink(parent: FileNode, name: string): void;
    rmdir(parent: FileNode, name: string): void;
  };
  stream_ops: {
    write(stream: unknown, buffer: unknown, offset: number, length: number, position: number, canOwn: boolean): number;
  };
}

export interface FileSystem {
  getPath(node: FileNode): string;
  isDir(mode: number): boolean;
  lookupPath(path: string): { node: FileNode };
  mkdir(path: string): FileNode;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  rmdir(path: string): void;
  unlink(path: string): void;
  utime(path: string, accessed: number, modified: number): void;
  writeFile(path: string, content: Uint8Array, options: { canOwn: boolean }): void;
}

interface PythonBytes {
  toJs(): Uint8Array;
  destroy(): void;
}

/** See `host.py`. */
export interface Host {
  send(connection: string, frame: string): void;
  close(connection: string, code: number): void;
  offload(job: PythonBytes, wholeCampaign: boolean): { outcome: Promise<Uint8Array | undefined>; cancel(): void };
}

/** See `shell.py`. */
export interface Shell {
  open(afresh: boolean): string | undefined;
  close(): Promise<void>;
  connect(connection: string): void;
  receive(connection: string, frame: Uint8Array, isText: boolean): void;
  disconnect(connection: string): void;
  retract(connection: string, frame: string, problem: string, detail: string): string | undefined;
}

export interface Pyodide {
  FS: FileSystem;
  runPython(code: string): unknown;
  pyimport(name: "pifia.engine.helper"): { run(job: Uint8Array): PythonBytes };
  pyimport(name: "pifia.engine.shell"): { Shell(host: Host, folder: string, lang: string, seed?: number): Shell };
}

export function loadPyodide(options: { indexURL: string; createPyodideModule: unknown; env: Record<string, string> }): Promise<Pyodide>;
