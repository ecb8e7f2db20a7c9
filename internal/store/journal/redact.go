package journal

import (
	"onscope/internal/text/plain"
	"onscope/internal/text/secret"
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
	record.Target = secret.Scrub(record.Target, maxText)
	record.Reason = secret.Scrub(record.Reason, maxProse)
	findings := make([]Finding, len(record.Findings))
	for i, finding := range record.Findings {
		texts := []*string{&finding.Quote, &finding.Message, &finding.Requirement, &finding.Phrase, &finding.Symbol}
		for _, text := range texts {
			*text = secret.Scrub(*text, maxText)
		}
		findings[i] = finding
	}
	record.Findings = findings
	if d := record.Disclosure; d != nil {
		record.Disclosure = &work.Disclosure{
			Asked:    secret.Scrub(d.Asked, maxText),
			Done:     secret.Scrub(d.Done, maxProse),
			NotDone:  secret.Scrub(d.NotDone, maxProse),
			Why:      secret.Scrub(d.Why, maxProse),
			Decision: secret.Scrub(d.Decision, maxProse),
		}
	}
	return record
}
