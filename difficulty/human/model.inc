R"model({
  "format": "kempe-human-model",
  "version": 1,
  "parameters": {
    "start": 0.6504,
    "entry": 0.9098,
    "glance": 2.485,
    "decoy": 1.693,
    "persistence": 0.5074,
    "line": 0.3838,
    "naked-single": 0.1126,
    "pointing-single": 0.31,
    "fullness": 3.079,
    "same-digit": 4.342,
    "basic-step": 0.7899,
    "advanced-step": 2.408,
    "hidden-set": 0.5,
    "naked-set": 0.25,
    "set-size": 0.4,
    "pattern": 1.0,
    "closed-system": 1.0,
    "chain": 0.5,
    "guess": 0.02,
    "marks-single": 2.0,
    "marks-naked-set": 1.5,
    "marks-hidden-set": 0.2
  },
  "fitted": [
    "start",
    "entry",
    "glance",
    "decoy",
    "persistence",
    "line",
    "naked-single",
    "pointing-single",
    "fullness",
    "same-digit",
    "basic-step",
    "advanced-step"
  ],
  "singles_spread": [
    0.7917,
    1.354
  ],
  "harder_spread": [
    0.7232,
    1.528
  ],
  "range": {
    "geometries": [
      "classic 9x9"
    ],
    "marks": false,
    "puzzles": {
      "singles": 728,
      "basics": 25,
      "beyond": 47
    },
    "open_cells": [
      49.0,
      58.0
    ],
    "seconds": [
      224.0,
      1488.0
    ]
  }
}
)model"
