"""From talk to claims."""

from collections.abc import Iterator
from dataclasses import replace

from sayso.claims.names import Linker
from sayso.claims.tokens import sentences, span_of, tokenize, written
from sayso.claims.usage import Usage
from sayso.library.store import Snapshot
from sayso.records import Aside, Claim, Name
from sayso.rows import Row


class TalkReader:
    """The default `ClaimFinder`: each statement is a claim, with the documents that it and earlier words name."""

    def find(self, row: Row, library: Snapshot) -> Iterator[Claim | Aside]:
        linker = Linker(library, Usage(library))
        earlier: list[Name] = []
        for turn in row.context[-3:]:
            earlier += [name for words in sentences(tokenize(turn)) for t in linker.link(words) for name in t.names]
        for words in sentences(tokenize(row.claim)):
            linked = linker.link(words)
            names = [name for token in linked for name in token.names]
            if words[-1].text == "?" or len(words) < 3 or words[0].word == "i":
                yield Aside(span_of(words), "not a statement of fact")
            else:
                nearby = [replace(name, strength=name.strength * 0.6) for name in earlier[-20:]]
                yield Claim(written(linked), span_of(words), names=(*names, *nearby))
            earlier += names
