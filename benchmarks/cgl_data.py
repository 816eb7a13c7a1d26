"""The four data sets of the CGL paper, and the figures to hold a solver against."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.datasets import load_svmlight_file

from coursepath_learning.concepts.arrays import Array, gram, unit_rows

NAMES = {"prc": "Princeton", "cmu": "CMU", "cit": "Caltech", "mit": "MIT"}
MINIMA = {"prc": 16.681, "cmu": 33.967, "cit": 157.57, "mit": 278.10}  # Of the first fold, at C = 1.


class DataSet(NamedTuple):
    kernel: Array
    links: Array


def load(data_folder: Path, name: str) -> DataSet:
    counts, _ = load_svmlight_file(data_folder / "cgl" / f"{name}.lsvm", dtype=np.float32)
    vectors = unit_rows(sparse.csr_array(counts))
    prerequisites, courses = np.loadtxt(data_folder / "cgl" / f"{name}.link", dtype=int).T - 1
    links = np.zeros((counts.shape[0],) * 2, bool)
    links[courses, prerequisites] = True
    return DataSet(gram(vectors, vectors), links)
