"""The licences of all that the bundle carries, taken from the installed packages themselves."""

import re
import sys
import sysconfig
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

_PREAMBLE = """Coursepath is under the MIT licence; see LICENSE. This bundle also holds the software below.

Qt, PySide6 and Shiboken are used unchanged under the GNU Lesser General Public License, version 3. They are separate
files in the _internal folder, which you may replace with your own builds. Their source is at https://code.qt.io, and
the licence is at https://www.gnu.org/licenses/lgpl-3.0.html."""
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_RULE = "=" * 100


def third_party_notices(bundle: Path) -> str:
    python_licence = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    sections = {f"Python {sys.version.split()[0]}": _text_of(python_licence) or "Python Software Foundation License"}
    for package in _dependencies("coursepath"):
        sections[f"{package.name} {package.version}"] = _licence_of(package)
    sections |= _system_libraries(bundle)
    return "\n\n".join([_PREAMBLE, *(f"{_RULE}\n{name}\n{_RULE}\n\n{text}" for name, text in sections.items())])


def _dependencies(name: str) -> list[Distribution]:
    found: dict[str, Distribution] = {}
    waiting = [distribution(name)]
    while waiting:
        for requirement in map(Requirement, waiting.pop().requires or []):
            if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
                package = distribution(requirement.name)
                if package.name not in found:
                    waiting.append(found.setdefault(package.name, package))
    return [found[key] for key in sorted(found, key=str.casefold)]


def _licence_of(package: Distribution) -> str:
    files = [file for file in package.files or [] if ".dist-info" in file.parts[0] and _LICENCE_FILE.search(str(file))]
    declared = package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or []
    return "\n\n".join(_text_of(Path(file.locate())) for file in files) or "\n".join(declared)


def _system_libraries(bundle: Path) -> dict[str, str]:
    """On Debian and its relatives, the copyright file of each system package that PyInstaller copied a library from."""
    copied = {library.name for library in (bundle / "_internal").glob("lib*.so*") if not library.is_symlink()}
    notices = {}
    for listing in sorted(Path("/var/lib/dpkg/info").glob("lib*.list")):
        if not copied.isdisjoint(Path(line).name for line in _text_of(listing).splitlines()):
            name = listing.stem.partition(":")[0]
            notices[name] = _text_of(Path("/usr/share/doc", name, "copyright"))
    return notices


def _text_of(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace") if file.is_file() else ""
