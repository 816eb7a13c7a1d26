"""Training in the form that a child process can run."""

from pathlib import Path
from typing import NamedTuple

from coursepath.operations.training import download_embeddings, train
from coursepath.prediction.settings import ModelSummary, TrainingOptions
from coursepath.progress import Progress
from coursepath.workspace.workspace import Workspace


class TrainingOrder(NamedTuple):
    """What is left out is as it was last time."""

    options: TrainingOptions | None = None
    taxonomy: Path | None = None
    embeddings_folder: Path | None = None
    download_embeddings: bool = False


def train_file(path: Path, order: TrainingOrder, progress: Progress) -> ModelSummary:
    folder = order.embeddings_folder
    if order.download_embeddings:
        progress(0, "Downloading the language model")
        folder = download_embeddings()
    with Workspace(path) as workspace:
        return train(workspace, order.options, taxonomy=order.taxonomy, embeddings_folder=folder, progress=progress)
