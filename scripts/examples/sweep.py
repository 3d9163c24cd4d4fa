# From Python: what a larger jury gains as its members' errors grow alike. `dissensus` must be on the PATH.
import io
import json
import subprocess
import sys

import pandas as pd


def dissensus(scenario, command="run", table="summary"):
    """Runs a scenario, and returns one table of the result as a data frame."""
    done = subprocess.run(
        ["dissensus", command, "-", "--csv", table],
        input=json.dumps(scenario),
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode != 0:
        raise RuntimeError(done.stderr.strip() or f"dissensus ended with status {done.returncode}")
    sys.stderr.write(done.stderr)
    return pd.read_csv(io.StringIO(done.stdout)) if done.stdout else pd.DataFrame()


if __name__ == "__main__":
    scenario = {
        "agents": [{"accuracy": 0.7}],
        "measures": ["accuracy"],
        "sweep": {"agents.0.count": [3, 9], "correlation": [0, 0.5, 1]},
    }
    summary = dissensus(scenario).rename(columns={"agents.0.count": "jurors"})
    accuracy = summary.query("metric == 'accuracy' and scope == 'group'")
    accuracy[["jurors", "correlation", "estimate", "se", "lower", "upper"]].to_csv(sys.stdout, index=False)
