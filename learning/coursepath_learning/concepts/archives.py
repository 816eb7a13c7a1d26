"""Learned things as named arrays, and named arrays as bytes. Nothing is pickled, so reading them runs no code."""

from collections.abc import Mapping
from io import BytesIO
from zipfile import ZipFile

import numpy as np
from scipy import sparse

from coursepath_learning.concepts.arrays import Array, Matrix


def archive(arrays: Mapping[str, Array]) -> bytes:
    file = BytesIO()
    np.savez(file, **arrays)  # type: ignore[arg-type]
    return file.getvalue()


def unarchive(data: bytes) -> dict[str, Array]:
    with ZipFile(BytesIO(data)) as members:
        if sum(member.file_size for member in members.infolist()) > len(data):
            raise ValueError("the arrays are compressed, and could fill the memory")
    with np.load(BytesIO(data), allow_pickle=False) as arrays:
        return dict(arrays)


def nested(prefix: str, arrays: Mapping[str, Array]) -> dict[str, Array]:
    return {f"{prefix}/{name}": array for name, array in arrays.items()}


def within(prefix: str, arrays: Mapping[str, Array]) -> dict[str, Array]:
    """The inverse of `nested`."""
    return {name.removeprefix(f"{prefix}/"): array for name, array in arrays.items() if name.startswith(f"{prefix}/")}


def matrix_arrays(matrix: Matrix) -> dict[str, Array]:
    if not sparse.issparse(matrix):
        return {"dense": matrix}
    return {"data": matrix.data, "indices": matrix.indices, "indptr": matrix.indptr, "shape": np.array(matrix.shape)}


def matrix_from(arrays: Mapping[str, Array]) -> Matrix:
    if "dense" in arrays:
        return arrays["dense"]
    matrix = sparse.csr_array((arrays["data"], arrays["indices"], arrays["indptr"]), shape=tuple(arrays["shape"]))
    matrix.check_format(full_check=True)  # scipy's C code trusts the indices.
    return matrix


def words_array(words: list[str]) -> Array:
    """Words as UTF-8 bytes, a line each. NumPy's own strings pad every word to the longest."""
    return np.frombuffer("".join(f"{word}\n" for word in words).encode(), np.uint8)


def words_from(array: Array) -> list[str]:
    return array.tobytes().decode().split("\n")[:-1]
