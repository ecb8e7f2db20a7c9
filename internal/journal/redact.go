package journal

import (
	"onscope/internal/plain"
	"onscope/internal/work"
)

// The limits that keep whole prompts and files out of the journal, in characters.
const (
	maxText = 300
	// maxProse is for a field of a disclosure, and for a reason.
	maxProse = 1000
)

// redact returns a copy of the record that is fit to keep and to pass around.
func redact(record Record) Record {
	record.Tool = plain.Clip(record.Tool, maxText)
	record.Target = scrub(record.Target, maxText)
	record.Reason = scrub(record.Reason, maxProse)
	findings := make([]Finding, len(record.Findings))
	for i, finding := range record.Findings {
		for _, text := range []*string{&finding.Quote, &finding.Message, &finding.Requirement, &finding.Phrase} {
			*text = scrub(*text, maxText)
		}
		finding.Symbol = plain.Clip(finding.Symbol, maxText)
		findings[i] = finding
	}
	record.Findings = findings
	if d := record.Disclosure; d != nil {
		record.Disclosure = &work.Disclosure{
			Asked:    scrub(d.Asked, maxText),
			Done:     scrub(d.Done, maxProse),
			NotDone:  scrub(d.NotDone, maxProse),
			Why:      scrub(d.Why, maxProse),
			Decision: scrub(d.Decision, maxProse),
		}
	}
	return record
}

// scrub masks before it clips, since half a secret no longer looks like one.
// What lies far beyond the limit cannot be kept in any case, and is not read.
func scrub(text string, limit int) string {
	const lookAhead = 16 << 10
	return plain.Clip(Mask(plain.Clip(text, limit+lookAhead)), limit)
}
