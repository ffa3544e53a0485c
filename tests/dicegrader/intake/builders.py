"""Making classes and archives for the tests, and reading them back."""

import io
import tarfile
import zipfile

from dicegrader.intake import open_class
from dicegrader.lms import DOWNLOAD_READERS


def program(mark, name="Dice"):
    """A source that can be told from every other by its `mark`."""
    return f'public class {name} {{ public static void main(String[] a) {{ System.out.println("{mark}"); }} }}\n'


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def tarred(files, compression="gz"):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode=f"w:{compression}") as archive:
        for name, data in files.items():
            info = name if isinstance(name, tarfile.TarInfo) else tarfile.TarInfo(name)
            info.size = len(as_bytes(data))
            archive.addfile(info, io.BytesIO(as_bytes(data)))
    return content.getvalue()


def write_folder(folder, files):
    """A name that ends in `/` makes an empty folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(as_bytes(content))
    return folder


def write_zip(path, files):
    path.write_bytes(zipped(files))
    return path


def read_class(path, exclude=None):
    """The class, and its submissions by id."""
    with open_class(path, DOWNLOAD_READERS, exclude) as classroom:
        return classroom, {student.id: classroom.read(student) for student in classroom.students}


def texts(submission):
    assert submission.rejection is None
    return {source.path: source.text for source in submission.sources}
