"""Jobs for a child process, which must be able to import them."""

import os
import threading


def process_id(progress):
    progress(0.5, "Halfway")
    return os.getpid()


def fail(error, progress):
    raise error


def die(progress):
    os._exit(9)


def hang(progress):
    progress(0.0, "Started")
    threading.Event().wait()
