"""What the scorers share: reading a log without jobeff's help, and asking jobeff for its advice."""
import csv
import gzip
import json
import os
import subprocess
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[3]
JOBEFF = os.path.abspath(os.environ.get("JOBEFF", PROJECT / "bin/jobeff"))


def lines_of(path):
    with (gzip.open if str(path).endswith(".gz") else open)(path, "rt") as lines:
        yield from lines


def sacct_rows(log):
    """The rows of `sacct --parsable2`, by JobID."""
    return {row["JobID"]: row for row in csv.DictReader(lines_of(log), delimiter="|", quoting=csv.QUOTE_NONE)}


def seconds(text):
    """Reads [days-]hours:minutes:seconds."""
    if not text:
        return None
    days, _, clock = text.rpartition("-")
    return int(days or 0) * 86400 + sum(int(part) * 60**place for place, part in enumerate(reversed(clock.split(":"))))


def size(text):
    """Reads a whole number with K, M or G, as bytes."""
    return int(text[:-1]) * 1024 ** " KMG".index(text[-1]) if text else None


def advise(log, key, *options):
    """The rows of `jobeff advise`, by one of their columns."""
    command = [JOBEFF, "advise", "--custom-logs", log, "--format", "json", "--quiet", *options]
    answer = subprocess.run(command, stdout=subprocess.PIPE, check=True, env={**os.environ, "TZ": "UTC"})
    return {row[key]: row for row in json.loads(answer.stdout)["rows"]}
