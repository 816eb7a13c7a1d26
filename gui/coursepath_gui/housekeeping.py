"""What the window does unasked: samples on the first launch, the daily backup, and training on new catalogs."""

from PySide6.QtCore import QObject, QTimer

from coursepath.operations.samples import add_samples_to_unused
from coursepath.operations.training import model_status
from coursepath.prediction.settings import ModelState
from coursepath.workspace.catalogs import CatalogStore
from coursepath_gui.context import Context
from coursepath_gui.training import start_training

_HOUR_MILLISECONDS = 3_600_000


class Housekeeping(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self._institutions = self._institution_ids()
        self._backup = context.task(self)

    def start(self, *, with_samples: bool) -> None:
        context = self._context
        context.changed.connect(self._train_on_new_catalogs)
        if with_samples:
            context.change(lambda: add_samples_to_unused(context.workspace))
        if self._institutions and model_status(context.workspace).state is ModelState.ABSENT:
            start_training(context)
        self._back_up()
        hourly = QTimer(self, interval=_HOUR_MILLISECONDS)  # A window may stay open for days.
        hourly.timeout.connect(self._back_up)
        hourly.start()

    def _institution_ids(self) -> set[int]:
        return set(CatalogStore(self._context.workspace).names())

    def _train_on_new_catalogs(self) -> None:
        """Smaller changes only mark the model as out of date, since training may take a minute or more."""
        before, self._institutions = self._institutions, self._institution_ids()
        if self._institutions - before and model_status(self._context.workspace).state is not ModelState.CURRENT:
            start_training(self._context)

    def _back_up(self) -> None:
        workspace = self._context.workspace
        if workspace.revisions():
            self._backup.start(lambda _: workspace.back_up_daily(), lambda _: None)
