import edu.stanford.nlp.ling.SentenceUtils;
import edu.stanford.nlp.parser.shiftreduce.ShiftReduceParser;
import edu.stanford.nlp.tagger.maxent.MaxentTagger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Tags and parses one sentence a line, greedily, on every core: CoreNlp TAGGER PARSER SENTENCES. */
public class CoreNlp {
  private static final int BATCH_SENTENCES = 5000;

  public static void main(String[] args) throws Exception {
    MaxentTagger tagger = new MaxentTagger(args[0]);
    ShiftReduceParser parser = ShiftReduceParser.loadModel(args[1]);
    List<String> lines = Files.readAllLines(Path.of(args[2]));
    for (int start = 0; start < lines.size(); start += BATCH_SENTENCES) {
      List<String> trees =
          lines.subList(start, Math.min(start + BATCH_SENTENCES, lines.size())).parallelStream()
              .map(line -> tagger.tagSentence(SentenceUtils.toWordList(line.split(" "))))
              // setup.sh trains it with META in place of EDITED.
              .map(words -> parser.apply(words).toString().replace("(META ", "(EDITED "))
              .toList();
      System.out.println(String.join("\n", trees));
    }
  }
}
