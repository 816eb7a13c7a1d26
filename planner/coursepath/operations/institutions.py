"""Which institution to start with, until the user says."""

from coursepath.workspace.catalogs import CatalogStore
from coursepath.workspace.workspace import Workspace


def largest_first(workspace: Workspace) -> list[str]:
    """The largest catalog is the likeliest to be the user's own."""
    store = CatalogStore(workspace)
    return sorted(store.names().values(), key=lambda name: -store.institution(name).courses)
