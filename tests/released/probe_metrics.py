"""Finds the names, types and labels on a page of Prometheus metrics."""

import re


def metric_facts(page: str) -> set[str]:
    facts = {f"metric {name} is a {kind}" for name, kind in re.findall(r"^# TYPE (\w+) (\w+)$", page, re.M)}
    for name, labels in re.findall(r"^(\w+)(?:\{(.*)\})? \S+$", page, re.M):
        facts.add(f"metric {name} has a value")
        for label, value in re.findall(r'(\w+)="(.*?)"', labels):
            # The bounds of a histogram's buckets may change.
            facts.add(f"metric {name} has the label {label}" + ("" if label == "le" else f"={value}"))
    return facts
