"""Fits the chosen concept representation to the catalogs."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from coursepath.errors import CoursepathError
from coursepath.prediction import pretrained
from coursepath.prediction.settings import Representation
from coursepath.progress import Progress, part_of, silent
from coursepath.tables.reading import read_records
from coursepath_learning.concepts.categories import Categories
from coursepath_learning.concepts.embeddings import Embeddings
from coursepath_learning.concepts.representation import ConceptSpace, Encoder, text_digests
from coursepath_learning.concepts.sparse_codes import SparseCodes
from coursepath_learning.concepts.terms import Text
from coursepath_learning.concepts.words import Words

MOST_CATEGORIES = 100_000
_TAXONOMY_COLUMNS = {"label": ["category", "name", "title", "topic"], "text": ["description", "definition", "summary"]}


class Materials(NamedTuple):
    """What some representations need besides the courses. What is not given is taken from the `earlier` model."""

    taxonomy: Mapping[str, str] | None = None
    embeddings_folder: Path | None = None
    earlier: ConceptSpace | None = None


def read_taxonomy(path: Path) -> dict[str, str]:
    """From each category's label to its text. Rows with one label are joined, as the articles of a category are."""
    texts: dict[str, list[str]] = {}
    for record in read_records(path, _TAXONOMY_COLUMNS, required=list(_TAXONOMY_COLUMNS)):
        if not record.cells["label"]:
            raise CoursepathError(f"Row {record.row} of {path.name} has no label.")
        texts.setdefault(record.cells["label"], []).append(record.cells["text"])
    if len(texts) > MOST_CATEGORIES:
        raise CoursepathError(f"{path.name} has more than the limit of {MOST_CATEGORIES:,} categories.")
    return {label: ". ".join(parts) for label, parts in texts.items()}


def fit_space(
    representation: Representation, texts: Sequence[Text], materials: Materials, progress: Progress = silent
) -> ConceptSpace:
    encoder = _fit_encoder(representation, texts, materials, part_of(progress, 0, 0.3))
    earlier = materials.earlier
    reuse = earlier if earlier and earlier.encoder is encoder else encoder
    return ConceptSpace(encoder, text_digests(texts), reuse.encode(texts, part_of(progress, 0.3, 1)))


def _fit_encoder(
    representation: Representation, texts: Sequence[Text], materials: Materials, progress: Progress
) -> Encoder:
    earlier = materials.earlier.encoder if materials.earlier else None
    match representation:
        case Representation.WORDS:
            return Words.fit(texts)
        case Representation.SPARSE:
            return SparseCodes.fit(texts, progress)
        case Representation.CATEGORIES:
            if materials.taxonomy:
                return Categories.fit(materials.taxonomy)
            if isinstance(earlier, Categories):
                return earlier
            raise CoursepathError("Categories need a taxonomy: a table with the columns label and text.")
        case Representation.EMBEDDINGS:
            given = pretrained.install(materials.embeddings_folder) if materials.embeddings_folder else None
            if isinstance(earlier, Embeddings) and (not given or given.identity.tolist() == earlier.identity.tolist()):
                return earlier
            if given:
                return given
            raise CoursepathError("Embeddings need a pretrained model. Ask for its download, or give its folder.")
