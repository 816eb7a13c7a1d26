"""How well hidden prerequisites are recovered in real catalogs. No shipped weights are used."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.harness import data_folder, report, scratch_workspace
from coursepath.catalog.course import Catalog, Course
from coursepath.prediction.evaluation import Experiment
from coursepath.prediction.index import text_of
from coursepath.prediction.settings import Hidden, Representation, TrainingOptions
from coursepath.prediction.spaces import Materials, fit_space, read_taxonomy
from coursepath.workspace.catalogs import CatalogStore

ENGLISH = ("stolaf", "uoft", "mit")
HIDDEN = (Hidden.COURSES, Hidden.OUTSIDE, Hidden.INSTITUTION)
SHORTEST_DESCRIPTION = 41
HEADERS = [
    "Hidden",
    "Catalog",
    "Courses",
    "Similarity",
    "Numbering",
    "CGL",
    "Ranker",
    "Its AUC",
    "Its calibration error",
]


def distinct(catalog: Catalog) -> Catalog:
    """One course for each real description, so that no copy gives a hidden course away."""
    first: dict[str, Course] = {}
    for course in catalog.courses.values():
        if len(course.description) >= SHORTEST_DESCRIPTION:
            first.setdefault(course.description, course)
    return replace(catalog, courses={course.code: course for course in first.values()})


def row(experiment: Experiment, target: Catalog, hidden: Hidden) -> list[object]:
    *baselines, ranker = experiment.run(target, hidden)
    maps = {baseline.method: baseline.map for baseline in baselines}
    figures = [maps["similarity"], maps.get("numbering", ""), maps["cgl"], ranker.map, ranker.auc]
    return [hidden, target.name, ranker.courses, *figures, ranker.calibration_error]


def rows(everything: Experiment, hide: Sequence[Hidden]) -> Iterator[list[object]]:
    """A catalog that loses all its links learns from the others; otherwise it stands alone."""
    for hidden in hide:
        for target in everything.catalogs:
            catalogs = everything.catalogs if hidden is Hidden.INSTITUTION else [target]
            yield row(replace(everything, catalogs=catalogs), target, hidden)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--representation", type=Representation, default=Representation.WORDS)
    parser.add_argument("--embeddings-folder", type=Path)
    parser.add_argument("--hide", type=Hidden, nargs="*", default=HIDDEN)
    parser.add_argument("--turkish", action="store_true", help="also carry the English catalogs' links to itu.csv")
    arguments = parser.parse_args()

    with scratch_workspace([*ENGLISH, "itu"] if arguments.turkish else ENGLISH) as workspace:
        loaded = {catalog.name: distinct(catalog) for catalog in CatalogStore(workspace).load_all()}
    materials = Materials(read_taxonomy(data_folder() / "taxonomies" / "cip-2020.csv"), arguments.embeddings_folder)
    if arguments.representation is Representation.EMBEDDINGS:  # They learn nothing from courses, so embed each once.
        texts = [text_of(course) for catalog in loaded.values() for course in catalog.courses.values()]
        materials = Materials(earlier=fit_space(arguments.representation, texts, materials))
    options = TrainingOptions(representation=arguments.representation, from_scratch=True)
    english = Experiment([loaded[name] for name in ENGLISH], options, materials)
    results = list(rows(english, arguments.hide))
    if arguments.turkish:
        results.append(row(replace(english, catalogs=list(loaded.values())), loaded["itu"], Hidden.INSTITUTION))
    report(f"MAP in the top 50, with {arguments.representation}", HEADERS, results)


if __name__ == "__main__":
    main()
