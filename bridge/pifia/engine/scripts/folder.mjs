/**
 * The data folder, in Python's memory. It notes which blocks of which files are written, so that storing an
 * event costs the same however long the journal is.
 *
 * @import { FileNode, FileSystem } from "./pyodide.mjs"
 */

export const FOLDER = "/campaign";
export const BLOCK_BYTES = 8192;

/**
 * @typedef {object} Entry  A file or a folder.
 * @property {string} path  Within the data folder.
 * @property {number} id  It stays the same through renames and restarts, and Python sees it as the inode.
 * @property {number} size
 * @property {number} modified
 * @property {boolean} isFolder
 */
/** @typedef {Entry & { content: Uint8Array }} Copy */
/** @typedef {{ id: number, index: number, content: Uint8Array }} Block */

export class Folder {
  /** @type {(path: string) => void} Called on every change. */
  onChange = () => {};

  #FS;
  #root;
  /** @type {WeakMap<FileNode, { id: number, written: Set<number> }>} */
  #notes = new WeakMap();

  /** @param {FileSystem} FS */
  constructor(FS) {
    this.#FS = FS;
    this.#root = this.#watch(FS.mkdir(FOLDER));
  }

  /**
   * Each folder comes before what is in it.
   * @param {(path: string) => boolean} wanted
   * @returns {Entry[]}
   */
  list(wanted = () => true) {
    return [...this.#walk(wanted)].map(([entry]) => entry);
  }

  /**
   * @param {(path: string) => boolean} wanted
   * @returns {Copy[]}
   */
  copy(wanted) {
    return [...this.#walk(wanted)].map(([entry, node]) => ({ ...entry, content: read(node, 0, entry.size) }));
  }

  /**
   * The blocks that have been written since the last call.
   * @param {(path: string) => boolean} wanted
   * @returns {Block[]}
   */
  takeBlocks(wanted) {
    const blocks = [];
    for (const [{ id, size }, node] of this.#walk(wanted)) {
      const { written } = this.#noteOn(node);
      for (const index of written) {
        const start = index * BLOCK_BYTES;
        if (start < size) blocks.push({ id, index, content: read(node, start, start + BLOCK_BYTES) });
      }
      written.clear();
    }
    return blocks;
  }

  /**
   * Adds files, in place of any with the same paths. It takes their contents over.
   * @param {Copy[]} copies
   */
  put(copies) {
    for (const { path, id, modified, isFolder, content } of copies) {
      const place = `${FOLDER}/${path}`;
      if (isFolder) {
        this.#FS.mkdirTree(place);
        continue;
      }
      this.remove([path]);
      this.#FS.writeFile(place, content, { canOwn: true });
      this.#FS.utime(place, modified, modified);
      this.#noteOn(this.#FS.lookupPath(place).node).id = id;
    }
  }

  /**
   * Empties it, and fills it with files that don't count as written.
   * @param {Copy[]} copies
   */
  reset(copies) {
    this.remove(this.#FS.readdir(FOLDER).filter((name) => name !== "." && name !== ".."));
    this.put(copies);
    for (const [, node] of this.#walk(() => true)) this.#noteOn(node).written.clear();
  }

  /** @param {string[]} paths  A folder goes with all that is in it. */
  remove(paths) {
    const goes = (/** @type {string} */ path) => paths.some((gone) => `${path}/`.startsWith(`${gone}/`));
    for (const { path, isFolder } of this.list().reverse()) {
      if (goes(path)) this.#FS[isFolder ? "rmdir" : "unlink"](`${FOLDER}/${path}`);
    }
  }

  /**
   * @param {(path: string) => boolean} wanted
   * @returns {Generator<[Entry, FileNode]>}
   */
  *#walk(wanted, folder = this.#root, prefix = "") {
    for (const [name, node] of Object.entries(/** @type {Record<string, FileNode>} */ (folder.contents))) {
      const path = prefix + name;
      if (!wanted(path)) continue;
      const isFolder = this.#FS.isDir(node.mode);
      yield [
        { path, id: this.#noteOn(node).id, size: node.usedBytes ?? 0, modified: node.mtime, isFolder },
        node,
      ];
      if (isFolder) yield* this.#walk(wanted, node, `${path}/`);
    }
  }

  /** @param {FileNode} node */
  #noteOn(node) {
    const note = this.#notes.get(node) ?? { id: Math.floor(Math.random() * 2 ** 52), written: new Set() };
    this.#notes.set(node, note);
    return note;
  }

  /**
   * @param {FileNode} node
   * @param {string} [child]
   */
  #changed(node, child) {
    this.onChange((this.#FS.getPath(node) + (child ? `/${child}` : "")).slice(FOLDER.length + 1));
  }

  /**
   * Wraps the operations through which Emscripten changes a file or a folder.
   * @param {FileNode} node
   */
  #watch(node) {
    const { node_ops: plain, stream_ops: plainStream } = node;
    const note = this.#noteOn(node);
    const mark = (/** @type {number} */ from, /** @type {number} */ to) => {
      for (let index = Math.floor(from / BLOCK_BYTES); index * BLOCK_BYTES < to; index += 1) {
        note.written.add(index);
      }
      this.#changed(node);
    };
    node.node_ops = {
      ...plain,
      getattr: () => ({ ...plain.getattr(node), ino: note.id }),
      setattr: (_, wanted) => {
        const before = node.usedBytes ?? 0;
        plain.setattr(node, wanted);
        if (wanted.size !== undefined) mark(Math.min(before, wanted.size), wanted.size);
      },
    };
    if (this.#FS.isDir(node.mode)) {
      node.node_ops.mknod = (parent, name, mode, device) => {
        const made = this.#watch(plain.mknod(parent, name, mode, device));
        this.#changed(made);
        return made;
      };
      node.node_ops.rename = (moved, newParent, newName) => {
        this.#changed(moved);
        plain.rename(moved, newParent, newName);
        this.#changed(newParent, newName);
      };
      for (const removal of /** @type {const} */ (["unlink", "rmdir"])) {
        node.node_ops[removal] = (parent, name) => {
          plain[removal](parent, name);
          this.#changed(parent, name);
        };
      }
    } else {
      node.stream_ops = {
        ...plainStream,
        write: (stream, buffer, offset, length, position, canOwn) => {
          mark(Math.min(position, node.usedBytes ?? 0), position + length);
          return plainStream.write(stream, buffer, offset, length, position, canOwn);
        },
      };
    }
    return node;
  }
}

/**
 * A copy of part of a file.
 * @param {FileNode} node
 * @param {number} start
 * @param {number} end
 */
function read({ contents, usedBytes = 0 }, start, end) {
  if (!ArrayBuffer.isView(contents)) return new Uint8Array();
  // Emscripten keeps some files as signed bytes.
  return new Uint8Array(contents.buffer, contents.byteOffset, usedBytes).slice(start, end);
}
