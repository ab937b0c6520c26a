// Tags and parses one sentence a line, greedily, on every core: CoreNlp TAGGER PARSER SENTENCES.
import edu.stanford.nlp.ling.SentenceUtils;
import edu.stanford.nlp.parser.shiftreduce.ShiftReduceParser;
import edu.stanford.nlp.tagger.maxent.MaxentTagger;

static final int BATCH_SENTENCES = 5000;

void main(String[] args) throws IOException {
  var tagger = new MaxentTagger(args[0]);
  var parser = ShiftReduceParser.loadModel(args[1]);
  List<String> lines = Files.readAllLines(Path.of(args[2]));
  for (int start = 0; start < lines.size(); start += BATCH_SENTENCES) {
    List<String> trees =
        lines.subList(start, Math.min(start + BATCH_SENTENCES, lines.size())).parallelStream()
            .map(line -> tagger.tagSentence(SentenceUtils.toWordList(line.split(" "))))
            // setup.sh trains it with META in place of EDITED.
            .map(words -> parser.apply(words).toString().replace("(META ", "(EDITED "))
            .toList();
    IO.println(String.join("\n", trees));
  }
}
