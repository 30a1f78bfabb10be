"""Print crowd-kit's CPU seconds and answers for each set of labels."""

import json
import sys
import time

import pandas as pd
from crowdkit.aggregation import MACE, DawidSkene

if __name__ == "__main__":
    results = {}
    for path in sys.argv[2:]:
        names = {"item_id": "task", "contributor_id": "worker"}
        labels = pd.read_parquet(path).rename(columns=names)[["task", "worker", "label"]]
        start = time.process_time()
        model = MACE() if sys.argv[1] == "mace" else DawidSkene(n_iter=50, tol=-1e300)
        answers = model.fit_predict(labels)
        results[path] = {"seconds": time.process_time() - start, "answers": answers.to_dict()}
    print(json.dumps(results))
