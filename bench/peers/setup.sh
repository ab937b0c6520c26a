#!/usr/bin/env bash
# Installs and trains the peers in runs/peers, on the trees in runs/peers/data.
# Usage: bench/peers/setup.sh [install] [corenlp] [berkeley] [supar]
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cd "$here/../../runs/peers"

# One thread, so that CPU seconds compare.
train_java() { java -Xmx6g -XX:+UseSerialGC -cp 'jars/*' "$@"; }

install() {
  for artifact in edu.stanford.nlp:stanford-corenlp:4.5.10 edu.berkeley.nlp:berkeleyparser:r32; do
    mvn -q dependency:copy -Dartifact=$artifact -DoutputDirectory=jars
  done
  javac -cp 'jars/*' -d classes "$here/CoreNlp.java"
  python3 -m venv python
  python/bin/pip install -q torch numpy nltk dill
  # Its other dependencies serve only its tokeniser and its BERT encoder.
  python/bin/pip install -q --no-deps supar==1.1.4
}

corenlp() {
  # CoreNLP's treebank reader deletes EDITED nodes. META has the same head rule, and is not in Switchboard.
  for split in train dev; do sed 's/(EDITED /(META /g' data/$split.mrg >corenlp/$split.mrg; done
  echo "lang = english" >corenlp/tagger.properties
  [ -f corenlp/tagger ] || train_java edu.stanford.nlp.tagger.maxent.MaxentTagger -props corenlp/tagger.properties -model corenlp/tagger \
    -trainFile format=TREES,data/train.mrg -arch 'left3words,suffix(4),prefix(3),unicodeshapes(0)' \
    -search qn -sigmaSquared 0.5 -iterations 100
  train_java edu.stanford.nlp.parser.shiftreduce.ShiftReduceParser -serializedPath corenlp/parser.ser.gz \
    -trainTreebank corenlp/train.mrg -devTreebank corenlp/dev.mrg -preTag -taggerSerializedFile corenlp/tagger \
    -trainingMethod REORDER_ORACLE -trainingIterations 12 -batchSize 12 -trainingThreads 1 \
    -featureFrequencyCutoff 5 -noRetrainAfterCutoff
}

berkeley() {
  # The WSJ layout lets it validate each iteration on 1,000 of the training trees and not on all of them.
  mkdir -p berkeley/wsj
  tail -n +1001 data/train.mrg >berkeley/wsj/wsj_0200.mrg
  for section in 21 22 23; do head -n 1000 data/train.mrg >berkeley/wsj/wsj_${section}00.mrg; done
  train_java edu.berkeley.nlp.PCFGLA.GrammarTrainer -path berkeley/wsj -out berkeley/grammar -SMcycles 5 \
    -splitMinIt 25 -splitMaxIt 25 -mergeMinIt 8 -mergeMaxIt 8 -smoothMaxIt 5
}

supar() { python/bin/python "$here/supar_peer.py" train data/train.mrg supar/model; }

TIMEFORMAT='%0U + %0S CPU seconds'
for step in "$@"; do
  mkdir -p "$step"
  { time "$step" >"$step/log" 2>&1; } 2>&1 | tee "$step/cpu-seconds"
done
