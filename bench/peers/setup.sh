#!/usr/bin/env bash
# Installs and trains the peers in runs/peers, from Switchboard in $SPEECHTREE_DATA. Needs Java 25, Maven and Python 3.15.
# Usage: bench/peers/setup.sh [STEP…], where the default is every step.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
mkdir -p "$root/runs/peers"
cd "$root/runs/peers"

# One thread, so that CPU seconds compare.
train_java() { java -Xmx6g -XX:+UseSerialGC -cp 'jars/*' "$@"; }

install() {
  for artifact in edu.stanford.nlp:stanford-corenlp:4.5.10 edu.berkeley.nlp:berkeleyparser:r32; do
    mvn -q dependency:copy -Dartifact=$artifact -DoutputDirectory=jars
  done
  javac --release 25 -cp 'jars/*' -d classes "$here/CoreNlp.java"
  python3.15 -m venv python
  python/bin/pip install -q torch numpy nltk dill
  # Its other dependencies serve only its tokeniser and its BERT encoder.
  python/bin/pip install -q --no-deps supar==1.1.4
}

data() { (cd "$root" && npx tsx bench/peers/write-trees.ts runs/peers/data); }

tagger() {
  echo "lang = english" >tagger/properties
  train_java edu.stanford.nlp.tagger.maxent.MaxentTagger -props tagger/properties -model tagger/model \
    -trainFile format=TREES,data/train.mrg -arch 'left3words,suffix(4),prefix(3),unicodeshapes(0)' \
    -search qn -sigmaSquared 0.5 -iterations 100
}

shift-reduce() {
  # CoreNLP's treebank reader deletes EDITED nodes. META has the same head rule, and is not in Switchboard.
  for split in train dev; do sed 's/(EDITED /(META /g' data/$split.mrg >shift-reduce/$split.mrg; done
  train_java edu.stanford.nlp.parser.shiftreduce.ShiftReduceParser -serializedPath shift-reduce/model.ser.gz \
    -trainTreebank shift-reduce/train.mrg -devTreebank shift-reduce/dev.mrg \
    -trainingMethod REORDER_ORACLE -trainingIterations 16 -batchSize 12 -trainingThreads 1 \
    -featureFrequencyCutoff 5 -noRetrainAfterCutoff -nosaveIntermediateModels
}

berkeley() {
  # The WSJ layout lets it validate each iteration on 1,000 of the training trees and not on all of them.
  mkdir -p berkeley/wsj
  tail -n +1001 data/train.mrg >berkeley/wsj/wsj_0200.mrg
  for section in 21 22 23; do head -n 1000 data/train.mrg >berkeley/wsj/wsj_${section}00.mrg; done
  train_java edu.berkeley.nlp.PCFGLA.GrammarTrainer -path berkeley/wsj -out berkeley/grammar -SMcycles 5 \
    -splitMinIt 25 -splitMaxIt 25 -mergeMinIt 8 -mergeMaxIt 8 -smoothMaxIt 5
}

supar() { python/bin/python "$here/supar_peer.py" train data/train.mrg supar/model "${SUPAR_CPU_MINUTES:-30}"; }

TIMEFORMAT='%0U + %0S CPU seconds'
[ $# -gt 0 ] || set -- install data tagger shift-reduce berkeley supar
for step in "$@"; do
  rm -f ./*.dev.mrg
  mkdir -p "$step"
  { time "$step" >"$step/log" 2>&1; } 2>&1 | tee "$step/cpu-seconds"
done
