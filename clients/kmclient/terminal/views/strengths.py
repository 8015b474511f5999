"""The ladder of strengths, with the named levels on it."""

from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text

from kmclient.terminal.views import theme


def describe_strengths(
    strengths: Sequence[int], levels: Mapping[str, int], chosen: int
) -> Iterator[Text]:
    rungs = (
        Text(f"[{each}]", theme.SUGGESTED) if each == chosen else Text(str(each))
        for each in strengths
    )
    yield Text.assemble("Strengths: ", Text(" ").join(rungs))
    nearest = ", ".join(f"{level} {strength}" for level, strength in levels.items())
    yield Text(f"The nearest to each level, on this board: {nearest}.")
    yield Text("Type level and a name or a number. The position is kept.", theme.LABEL)
