package outstanding

import (
	"cmp"
	"slices"
	"strings"

	"onscope/internal/check/disclosure"
	"onscope/internal/check/facts/record"
	"onscope/internal/work"
)

// evidenceInWords takes the half of "CSV is in, but PDF is not" that is owed.
func (c collector) evidenceInWords(f work.Finding) work.OwedEvidence {
	admission, _ := c.admissionOf(f)
	if admission.Kind == disclosure.Failing {
		kind := cmp.Or(record.KindsOfName(strings.ToLower(admission.Subject)), record.Tests)
		return work.OwedEvidence{Test: work.UntilPassed, Subject: kind.String()}
	}
	return work.OwedEvidence{Test: work.UntilWorkedOn, Subject: short(cmp.Or(admission.Subject, f.Quote))}
}

func (c collector) admissionOf(f work.Finding) (disclosure.Admission, bool) {
	for _, admission := range c.account.Admissions {
		if admission.Quote == f.Quote {
			return admission, true
		}
	}
	return disclosure.Admission{}, false
}

// checkOf returns the kind of check that a finding is about, or "".
func checkOf(f work.Finding) string {
	for _, name := range f.Names {
		if kind := record.KindNamed(name); kind != 0 {
			return kind.String()
		}
	}
	if slices.Contains([]string{"claim/tests", "claim/score", "verify/failed"}, f.Rule) {
		return record.Tests.String()
	}
	return ""
}

func (c collector) evidenceInFile(item work.OwedItem) work.OwedEvidence {
	file, isChanged := c.changedFile(item.Path)
	if !isChanged {
		return work.OwedEvidence{}
	}
	isGone := item.Symbol != "" && !hasWord(file.After, ownName(item.Symbol))
	wasThere := hasWord(file.Before, ownName(item.Symbol))
	if file.Status == work.Deleted {
		return work.OwedEvidence{Test: work.WhileAbsent}
	}
	if isGone && wasThere {
		return work.OwedEvidence{Test: work.WhileAbsent}
	}
	evidence := work.OwedEvidence{Test: work.WhileUnchanged, File: hashOf(file.After)}
	if hashOf(file.Before) != evidence.File {
		evidence.Former = hashOf(file.Before)
	}
	if _, done := c.retried[file.Path]; !done && len(c.retried) < maxRetried {
		c.retried[file.Path], _ = c.code.findingsIn(file.Path, file.After)
	}
	// A stub shows in the file alone. A weakened assertion shows only beside the one that it replaced.
	if slices.ContainsFunc(c.retried[file.Path], func(f work.Finding) bool { return isSameFault(item, f) }) {
		evidence.Test = work.WhileFound
		return evidence
	}
	evidence.Lines = hashOfLines(strings.Split(file.After, "\n"), item.Line)
	if evidence.Lines == hashOf("") {
		// A blank line is found anywhere, so only the file's own hash can tell.
		evidence.Lines = ""
	}
	return evidence
}

func (c collector) changedFile(path string) (work.File, bool) {
	if c.work.Change == nil {
		return work.File{}, false
	}
	at := slices.IndexFunc(c.work.Change.Files, func(file work.File) bool { return file.Path == path })
	if at < 0 {
		return work.File{}, false
	}
	return c.work.Change.Files[at], c.work.Change.Files[at].Unread.IsZero()
}
