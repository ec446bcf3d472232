"""A folder of parallel text: files named SPLIT.LANGUAGE, gzipped or not, in which line n translates line n."""

from collections.abc import Mapping
from pathlib import Path

from feature_extraction._errors import InputError
from feature_extraction._reporting import Reporter, counted, some_of
from lifelog.datasets._checking import MAX_CAPTION
from lifelog.datasets._items import Corpus, Item, split_named
from lifelog.datasets._splitting import with_splits
from lifelog.models._config import Languages
from lifelog.models._inputs import NO_FRAMES
from lifelog.models._model import NO_FEATURES
from lifelog.text._files import read_lines


class TextConfig(Languages):
    # The files' names before the language. By default, those that start with the split's name.
    train: str | None = None
    val: str | None = None

    @property
    def languages(self) -> Languages:
        return Languages(source=self.source, target=self.target)


def training_text(folder: Path, config: TextConfig, reporter: Reporter) -> Corpus:
    stems = _stems(folder, config.languages)
    items = _read(stems[_stem_of(config.train or "train", stems, folder)], "train", reporter)
    if config.val or any(_split_of(stem) == "val" for stem in stems):
        items += _read(stems[_stem_of(config.val or "val", stems, folder)], "val", reporter)
    return text_corpus(with_splits(items), config.languages)


def held_out_text(folder: Path, languages: Languages, split: str, reporter: Reporter) -> list[Item]:
    """`split` may also be the files' name before the language."""
    stems = _stems(folder, languages)
    return _read(stems[_stem_of(split, stems, folder)], "test", reporter)


def text_corpus(items: list[Item], languages: Languages) -> Corpus:
    return Corpus(items, NO_FEATURES, lambda _: NO_FRAMES, languages)


def require_equal_lengths(counts: Mapping[object, int]) -> None:
    if len(set(counts.values())) > 1:
        sizes = ", but ".join(f"{name} has {counted(count, 'line')}" for name, count in counts.items())
        raise InputError(f"{sizes}; line for line, one must translate the other.")


def _stems(folder: Path, languages: Languages) -> dict[str, tuple[Path, Path]]:
    """The files that are there in both languages."""
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}; give --data a folder of parallel text.")
    # A plain file sorts before its gzipped copy, and is the one that is read.
    files = {path.name.lower().removesuffix(".gz"): path for path in sorted(folder.iterdir(), reverse=True)}
    source, target = f".{languages.source.lower()}", f".{languages.target.lower()}"
    stems = [name.removesuffix(source) for name in sorted(files) if name.endswith(source) and name[0] != "."]
    if pairs := {stem: (files[stem + source], files[stem + target]) for stem in stems if stem + target in files}:
        return pairs
    raise InputError(
        f"{folder} has no pair of files like train{source} and train{target}; "
        f"it has {some_of(sorted(files)) or 'no files'}. Check the languages."
    )


def _split_of(stem: str) -> str | None:
    return split_named(stem.replace("-", ".").replace("_", ".").partition(".")[0].rstrip("0123456789"))


def _stem_of(name: str, stems: Mapping[str, tuple[Path, Path]], folder: Path) -> str:
    if name.lower() in stems:
        return name.lower()
    found = [stem for stem in stems if split_named(name) and _split_of(stem) == split_named(name)]
    if len(found) == 1:
        return found[0]
    cause = f"several {name} splits" if found else f"no {name} split in both languages"
    raise InputError(f"{folder} has {cause}; name one of {', '.join(found or stems)}.")


def _read(paths: tuple[Path, Path], split: str, reporter: Reporter) -> list[Item]:
    sides = [[" ".join(line.split()) for line in read_lines(path)] for path in paths]
    if len(sides[0]) != len(sides[1]):
        for lines in sides:
            while lines and not lines[-1]:  # An editor may leave empty lines at the end of one.
                lines.pop()
    require_equal_lengths({path: len(lines) for path, lines in zip(paths, sides, strict=True)})
    items, unusable = [], []
    for number, (source, target) in enumerate(zip(*sides, strict=True), 1):
        if source and target and max(len(source), len(target)) <= MAX_CAPTION:
            items.append(Item(str(number), (target,), split, source=source))
        elif source or target:
            unusable.append(number)
    names = f"{paths[0]} and {paths[1].name}"
    if not items:
        raise InputError(f"{names} hold no pair of sentences; put one sentence on each line.")
    if unusable:
        reporter.warn(
            f"{names}: left out line {some_of(unusable)}, where a side is empty or over {MAX_CAPTION:,} characters."
        )
    return items
