"""Shares a day's pictures and words among pages, to fill the pages with large pictures. Lengths are in mm."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import mean

WIDTH, HEIGHT = 178.0, 252.0  # Of what is printed on an A4 page.
GUTTER, ROW_GAP = 6.0, 7.0
COLUMN = (WIDTH - GUTTER) / 2
_PICTURE_GAP = 2.5
_LEAST_SCALE, _MOST_SCALE = 0.8, 1.22  # Of a row's height. The pictures are cropped to suit, and never by more.
_TALLEST_PICTURES = 200.0
_BREAKABLE_ABOVE, _LEAST_BEFORE_BREAK = 45.0, 25.0  # Only long words run over a page, and a few lines stay behind.
_SLACK, _SLACK_AFTER_BREAK = 1.0, 16.0  # Whole lines are carried over, so the height of the rest is not exact.
_USUAL_PAGES = 2

Frame = tuple[float, float, float, float]  # Left, top, width and height.

# The ways to arrange an event's pictures, best picture first, as shares of the room that they have.
_ALONE: list[Frame] = [(0, 0, 1, 1)]
_ARRANGEMENTS: list[list[Frame]] = [
    _ALONE,
    [(0, 0, 1 / 2, 1), (1 / 2, 0, 1 / 2, 1)],
    [(0, 0, 2 / 3, 1), (2 / 3, 0, 1 / 3, 1 / 2), (2 / 3, 1 / 2, 1 / 3, 1 / 2)],
    [(0, 0, 1, 3 / 4), *((at / 3, 3 / 4, 1 / 3, 1 / 4) for at in range(3))],
]


@dataclass(frozen=True)
class Block:
    """Words that belong together, with the pictures that may stand above them."""

    wide_height: float  # Of the words, across the page.
    narrow_height: float | None = None  # In one of two columns, if they can go there.
    aspects: Sequence[float] = ()  # Each picture's width over its height.
    weight: float = 1.0  # How much it deserves a large picture.


@dataclass(frozen=True)
class Row:
    """One block across the page, or two side by side, with the frames of each one's pictures."""

    frames: dict[int, list[Frame]]  # By the block's number.
    picture_height: float
    starts_page: bool


@dataclass(frozen=True)
class _Option:
    """One way to set a row, before it is stretched to fill its page."""

    numbers: range
    arrangement: Sequence[Frame]
    picture_height: float
    text_height: float
    cost: float


def lay_out(blocks: Sequence[Block]) -> list[Row]:
    """Finds the rows and page breaks that cost least in empty paper, cropping, small pictures and extra pages."""
    options = [list(_options(blocks, number)) for number in range(len(blocks))]

    def runs(start: int, room: float) -> Iterator[list[_Option]]:
        """Gives each series of rows that might share a page. The last one's words may run over."""
        for option in options[start] if start < len(blocks) else ():
            left = room - option.picture_height * _LEAST_SCALE - option.text_height
            if left >= 0 or _can_break(option):
                yield [option]
            if left > ROW_GAP:
                yield from ([option, *rest] for rest in runs(option.numbers.stop, left - ROW_GAP))

    @cache
    def best(start: int, used: float, page: int) -> tuple[float, list[Row]]:
        """Lays out the blocks from `start` on, on a page whose top is `used` by words that ran over."""
        room = HEIGHT - _SLACK - used
        if start == len(blocks):
            return _cost_of_emptiness(room) if used else 0.0, []
        page_cost, next_page = 3.0 if page > _USUAL_PAGES else 0.1, min(page, _USUAL_PAGES) + 1
        plans: list[tuple[float, list[_Option], float, list[Row]]] = []
        if used:
            cost, rows = best(start, 0.0, next_page)
            plans.append((cost + page_cost + _cost_of_emptiness(room), [], 1.0, rows))
        for run in runs(start, room):
            pictures = sum(option.picture_height for option in run)
            spare = room - sum(option.text_height for option in run) - ROW_GAP * (len(run) - 1)
            if spare >= pictures * _LEAST_SCALE:
                scale, carried = min(spare / pictures, _MOST_SCALE) if pictures else 1.0, 0.0
                own = _cost_of_emptiness(spare - pictures * scale) + 8 * math.log(scale) ** 2
            elif run[-1].text_height + spare - pictures >= _LEAST_BEFORE_BREAK:
                scale, own = 1.0, 0.6
                carried = round((pictures - spare) % (HEIGHT - _SLACK_AFTER_BREAK / 4) + _SLACK_AFTER_BREAK)
            else:
                continue
            cost, rows = best(run[-1].numbers.stop, carried, next_page)
            plans.append((cost + own + page_cost + sum(option.cost for option in run), run, scale, rows))
        cost, run, scale, rows = min(plans, key=lambda plan: plan[0])
        return cost, [_row(blocks, option, scale, not (at or used)) for at, option in enumerate(run)] + rows

    return best(0, 0.0, 1)[1]


def fitted(frame: Frame, aspect: float) -> Frame:
    """Gives the part of a frame that a picture fills, which is all of it unless that would crop too much."""
    left, top, width, height = frame
    shown_width = min(width, height * aspect / _LEAST_SCALE)
    shown_height = min(height, width / aspect * _MOST_SCALE * 1.03)
    return left + (width - shown_width) / 2, top + (height - shown_height) / 2, shown_width, shown_height


def _can_break(option: _Option) -> bool:
    return len(option.numbers) == 1 and option.text_height > _BREAKABLE_ABOVE


def _cost_of_emptiness(height: float) -> float:
    return 25 * (max(height, 0) / HEIGHT) ** 2


def _options(blocks: Sequence[Block], number: int) -> Iterator[_Option]:
    block, alone = blocks[number], range(number, number + 1)
    if not block.aspects:
        yield _Option(alone, [], 0, block.wide_height, 0)
    for arrangement in (own for own in _ARRANGEMENTS if len(own) <= len(block.aspects)):
        _, _, width, height = arrangement[0]
        natural = min(WIDTH * width / block.aspects[0] / height, _TALLEST_PICTURES)
        yield _Option(alone, arrangement, natural, block.wide_height, _cost_of(block, arrangement, WIDTH, natural))
    pair = blocks[number : number + 2]
    heights = [own.narrow_height for own in pair if own.aspects and own.narrow_height is not None]
    if len(heights) == 2:
        natural = min(mean(COLUMN / own.aspects[0] for own in pair), _TALLEST_PICTURES)
        cost = sum(_cost_of(own, _ALONE, COLUMN, natural) for own in pair)
        cost += _cost_of_emptiness(max(heights) - min(heights))
        yield _Option(range(number, number + 2), _ALONE, natural, max(heights), cost)


def _cost_of(block: Block, arrangement: Sequence[Frame], width: float, height: float) -> float:
    """Charges for a small main picture, and for frames that are not the shape of their pictures."""
    misfits = (
        across * down * math.log(across * width / (down * height) / aspect) ** 2
        for (_, _, across, down), aspect in zip(arrangement, block.aspects, strict=False)
    )
    return 0.5 * block.weight * (1 - arrangement[0][2] * width / WIDTH) + 3 * sum(misfits)


def _row(blocks: Sequence[Block], option: _Option, scale: float, starts_page: bool) -> Row:
    height = option.picture_height * scale
    across, down = (WIDTH if len(option.numbers) == 1 else COLUMN) + _PICTURE_GAP, height + _PICTURE_GAP
    frames = [
        (left * across, top * down, wide * across - _PICTURE_GAP, tall * down - _PICTURE_GAP)
        for left, top, wide, tall in option.arrangement
    ]
    return Row({at: list(map(fitted, frames, blocks[at].aspects)) for at in option.numbers}, height, starts_page)
