R"model({
  "format": "kempe-human-model",
  "version": 1,
  "parameters": {
    "start": 1.054,
    "entry": 1.175,
    "glance": 0.8447,
    "line": 0.428,
    "naked-single": 0.1804,
    "pointing-single": 0.3826,
    "fullness": 0.7376,
    "basic-step": 1.172,
    "advanced-step": 6.182,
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
    "line",
    "naked-single",
    "pointing-single",
    "fullness",
    "basic-step",
    "advanced-step"
  ],
  "spread": [
    0.7719,
    1.387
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
      235.0,
      1510.0
    ]
  }
}
)model"
