"""Three ways down to the same minimum. Each yields its iterates, and `minimise` decides when to stop."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np

from coursepath_learning.concepts.objective import Objective, Point

# A point, and the gradient there.
Iterates: TypeAlias = Iterator[tuple[Point, Point]]
Solver: TypeAlias = Callable[[Objective, Point], Iterates]

_MOST_ITERATIONS = 20_000
_MOST_CONJUGATE_STEPS = 50
_RESIDUAL_LEFT = 0.5  # The Newton direction is inexact: the active triplets change after the step anyway.


def minimise(objective: Objective, start: Point, solver: Solver, tolerance: float, tick: Callable[[], None]) -> Point:
    """A point whose value is within the share `tolerance` of the minimum."""
    for iteration, (point, gradient) in enumerate(solver(objective, start)):
        tick()
        # The objective is 1-strongly convex, so it lies at most ½‖gradient‖² above its minimum.
        if gradient.dot(gradient) / 2 <= tolerance * objective.value(point) or iteration == _MOST_ITERATIONS:
            break
    return point


def gradient_descent(objective: Objective, point: Point) -> Iterates:
    while True:
        gradient = objective.gradient(point)
        yield point, gradient
        point = point.moved(gradient, objective.best_step(point, gradient))


def accelerated_descent(objective: Objective, point: Point) -> Iterates:
    """Nesterov's method, with backtracking, and a restart whenever the momentum leads uphill."""
    ahead, steps, rate = point, 0, 1.0
    while True:
        gradient = objective.gradient(ahead)
        yield ahead, gradient
        value, steepness = objective.value(ahead), gradient.dot(gradient)
        rate *= 1.2
        while objective.value(landed := ahead.moved(gradient, -rate)) > value - rate * steepness / 2:
            rate /= 2
        stride = landed.moved(point, -1)
        steps = 0 if gradient.dot(stride) > 0 else steps + 1
        point, ahead = landed, landed.moved(stride, steps / (steps + 3))


def newton_cg(objective: Objective, point: Point) -> Iterates:
    while True:
        gradient = objective.gradient(point)
        yield point, gradient
        direction = _newton_direction(objective, point, gradient)
        point = point.moved(direction, objective.best_step(point, direction))


def _newton_direction(objective: Objective, point: Point, gradient: Point) -> Point:
    """Solves Hessian · direction = gradient by conjugate gradients, at one kernel product a step."""
    hessian = objective.hessian(point)
    direction = Point(np.zeros_like(point.weights), np.zeros_like(point.scores))
    residual = search = gradient
    size = first_size = residual.dot(residual)
    for _ in range(_MOST_CONJUGATE_STEPS):
        curved = hessian(search)
        length = size / float(curved @ search.scores)
        direction = direction.moved(search, length)
        residual = objective.point(residual.weights - length * curved)
        size, previous = residual.dot(residual), size
        if size <= _RESIDUAL_LEFT**2 * first_size:
            break
        search = residual.moved(search, size / previous)
    return direction
