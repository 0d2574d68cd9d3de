"""What `--json` prints: one value on each line."""

import json


def print_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False), flush=True)
