/**
 * Whether a Switchboard or ICSI act is a question: yes/no, wh, open, or, rhetorical, declarative or
 * tag (all `q…`), or a backchannel in the form of one (`bh`, "is that right").
 */
export const isQuestionAct = (act: string): boolean => /(?:^|[|:,;])(?:q|bh)|\^g/.test(act);
