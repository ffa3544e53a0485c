"""Gradescope: the metadata in "Export Submissions". Internal."""

from __future__ import annotations

import base64
import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from dicegrader.files.reading import decode
from dicegrader.model.downloads import Download, Handin, Layout, Listing, Upload, latest_attempt_notes
from dicegrader.model.errors import InputError
from dicegrader.model.submissions import Person, Student
from dicegrader.text.display import printable

LAYOUT = Layout("gradescope")
METADATA = "submission_metadata.yml"
_METADATA_BYTES = 128 * 2**20
# Submitters lie at depth 4. Results and history, which are most of the file, are not kept.
_DEPTH_NEEDED = 4
_UNNEEDED_KEYS = (":results", ":history")
_TIMESTAMP = re.compile(r"(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)(?:\.\d+)? ?(?:Z|UTC|([+-])(\d\d):?(\d\d))?")


class Record(NamedTuple):
    submitters: tuple[Person, ...]
    created_at: datetime | None
    """In UTC."""


def read_download(listing: Listing) -> Download | None:
    if METADATA not in listing.entries:
        return None
    content = listing.read(METADATA, _METADATA_BYTES + 1)
    if len(content) > _METADATA_BYTES:
        raise InputError(f"{METADATA} is larger than the limit of {_METADATA_BYTES // 2**20} MB.")
    records = parse_metadata(decode(content).text)
    entries = {entry.removesuffix("/"): entry for entry in listing.entries}
    unlisted = [name for name in entries if name not in records and re.fullmatch(r"submission_\d+", name)]
    records |= dict.fromkeys(unlisted, Record((), None))

    by_owner: dict[object, list[str]] = {}
    for name, record in records.items():
        identified = record.submitters and record.created_at and all(person.keys for person in record.submitters)
        by_owner.setdefault(frozenset(record.submitters) if identified else name, []).append(name)
    latest = {max(own, key=lambda name: records[name].created_at or datetime.min): own for own in by_owner.values()}
    ids = {name: _school_id(records[name]) for name in latest}
    uses = Counter(ids.values())

    handins = []
    for name, attempts in latest.items():
        people = records[name].submitters
        student_id = ids[name] if ids[name] and uses[ids[name]] == 1 else name
        student = Student(student_id, " and ".join(p.name for p in people if p.name) or None, members=people)
        if entry := entries.get(name):
            upload = Upload(entry, "" if entry.endswith("/") else entry)
            handins.append(Handin(student, (upload,), latest_attempt_notes(len(attempts), name)))
        else:
            handins.append(Handin(student, (), rejection=f"The export lists {name} but does not hold it."))
    claimed = frozenset({METADATA, *(entries[name] for name in records if name in entries)})
    notes = tuple(f"{METADATA} does not say whose {name} is." for name in unlisted)
    return Download(LAYOUT, tuple(handins), claimed, notes)


def _school_id(record: Record) -> str:
    keys = [person.keys[0] for person in record.submitters if person.keys]
    return "+".join(keys) if len(keys) == len(record.submitters) else ""


def parse_metadata(text: str) -> dict[str, Record]:
    """The record of each submission, by its folder's name."""
    import yaml

    try:
        events = iter(yaml.parse(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
        start = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
        document = _value(start, events, {}, _DEPTH_NEEDED)
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{METADATA} is damaged: {printable(' '.join(str(error).split()))}") from error
    if not isinstance(document, dict):
        raise InputError(f"{METADATA} is damaged: it does not list submissions.")
    return {name: _record(fields) for name, fields in document.items() if name and isinstance(fields, dict)}


def _value(event: Any, events: Iterator[Any], anchors: dict[str, object], depth: int) -> object:
    """The value that starts at `event`, `depth` levels deep. Scalars stay text, so that the id 0040 is not 32."""
    import yaml

    value: object = None
    if isinstance(event, yaml.AliasEvent):
        return anchors.get(event.anchor or "")
    if isinstance(event, yaml.ScalarEvent):
        is_null = not event.style and event.value in ("~", "null")
        is_binary = (event.tag or "").endswith("binary")
        value = None if is_null else decode(base64.b64decode(event.value)).text if is_binary else event.value
    elif isinstance(event, yaml.CollectionStartEvent) and depth == 0:
        open_collections = 1
        while open_collections:
            inner = next(events)
            open_collections += isinstance(inner, yaml.CollectionStartEvent)
            open_collections -= isinstance(inner, yaml.CollectionEndEvent)
    elif isinstance(event, yaml.CollectionStartEvent):
        items: list[object] = []
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            items.append(_value(inner, events, anchors, 0 if items and items[-1] in _UNNEEDED_KEYS else depth - 1))
        value = items
        if isinstance(event, yaml.MappingStartEvent):
            value = {key: item for key, item in zip(items[::2], items[1::2], strict=True) if isinstance(key, str)}
    if getattr(event, "anchor", None):
        anchors[event.anchor] = value
    return value


def _text(fields: dict[str, object], key: str) -> str:
    value = fields.get(":" + key, fields.get(key))
    return value.strip() if isinstance(value, str) else ""


def _record(fields: dict[str, object]) -> Record:
    submitters = fields.get(":submitters", fields.get("submitters"))
    people = [
        Person(_text(each, "name") or None, tuple(filter(None, (_text(each, "sid"), _text(each, "email")))))
        for each in (submitters if isinstance(submitters, list) else [])
        if isinstance(each, dict)
    ]
    return Record(tuple(people), _utc(_text(fields, "created_at")))


def _utc(timestamp: str) -> datetime | None:
    if match := _TIMESTAMP.fullmatch(timestamp):
        date, time, sign, hours, minutes = match.groups("0")
        offset = timedelta(hours=int(hours), minutes=int(minutes))
        try:
            return datetime.fromisoformat(f"{date}T{time}") + (offset if sign == "-" else -offset)
        except (ValueError, OverflowError):
            return None
    return None
