"""Reading the archives that are fetched, and writing the ones that the worker unpacks."""

import gzip
import io
import json
import tarfile
import zipfile

Bundle = dict[str, bytes]


def unzipped(content: bytes) -> Bundle:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {entry.filename: archive.read(entry) for entry in archive.infolist() if not entry.is_dir()}


def zipped(bundle: Bundle) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in bundle.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def npm_files(content: bytes) -> Bundle:
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        streams = {entry.name.removeprefix("package/"): archive.extractfile(entry) for entry in archive}
        return {name: stream.read() for name, stream in streams.items() if stream}


def packed(bundle: Bundle) -> bytes:
    """A line of names and sizes, then the files, all in gzip: a browser undoes that while Python starts."""
    index = json.dumps([[name, len(content)] for name, content in bundle.items()])
    return gzip.compress(b"%b\n%b" % (index.encode(), b"".join(bundle.values())), 6, mtime=0)
