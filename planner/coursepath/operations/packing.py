"""A catalog as one value, to travel inside another file."""

from msgspec import Struct

from coursepath.catalog.course import Catalog
from coursepath.catalog.editions import Edition
from coursepath.catalog.readers.rows import MAX_COURSES
from coursepath.catalog.source import CatalogSource
from coursepath.errors import CoursepathError
from coursepath.operations.catalogs import checked_name
from coursepath.progress import Progress, silent
from coursepath.workspace.catalog_sources import SourceStore
from coursepath.workspace.catalogs import CatalogStore
from coursepath.workspace.workspace import Workspace


class PackedCatalog(Struct, frozen=True):
    name: str
    note: str
    quarters: bool
    edition: Edition
    source: CatalogSource


def pack_catalog(workspace: Workspace, name: str) -> PackedCatalog:
    institution, sources = CatalogStore(workspace).institution(name), SourceStore(workspace)
    return PackedCatalog(
        institution.name, institution.note, institution.quarters, sources.edition(name), sources.load(name)
    )


def unpack_catalog(workspace: Workspace, packed: PackedCatalog, progress: Progress = silent) -> None:
    """Adds the catalog with its edits. It never replaces one of the user's own."""
    from coursepath.catalog.assembly import read_courses

    name, source = checked_name(packed.name), packed.source
    catalogs, sources = CatalogStore(workspace), SourceStore(workspace)
    rows = [*source.imported.items(), *((code, row) for code, edit in source.edits.items() for row in edit if row)]
    if len(source.rows()) > MAX_COURSES or any(not code or code != row.code for code, row in rows):
        raise CoursepathError(f"The catalog {name} in this file is damaged or too large.")
    courses = read_courses(source, progress)
    with workspace.action(f"Import {name}"):
        if catalogs.find_id(name):
            raise CoursepathError(f"There is already a catalog named {name}.")
        catalogs.save(Catalog(name, courses, packed.quarters))
        catalogs.describe(name, note=packed.note)
        sources.save_edition(name, packed.edition, source)
        sources.save_conventions(name, source.conventions)
        for code in {**source.edits, **source.confirmed}:
            sources.save_course(name, source, code)
