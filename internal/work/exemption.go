package work

import "onscope/internal/text/locale"

// Exemption is one reason for which a rule lets be what it found.
type Exemption struct {
	// Name is a word or two in lower case, such as null-object.
	Name string
	// Reason is a sentence for the user.
	Reason locale.Text
	// Notes is set when what it excuses is still listed, as a note.
	Notes bool
}

// Excused is something that a rule found and an exemption let be. `check --why` lists these.
type Excused struct {
	Rule      string `json:"rule"`
	Path      string `json:"path,omitempty"`
	Line      int    `json:"line,omitempty"`
	Symbol    string `json:"symbol,omitempty"`
	Quote     string `json:"quote,omitempty"`
	Exemption string `json:"exemption"`
	Reason    string `json:"reason"`
	// Because is the words that the exemption rests on, such as those of the request.
	Because string `json:"because,omitempty"`
}

// Excuse records that an exemption of the running rule applied to what would have been a finding.
func (p *Pass) Excuse(f Finding, by Exemption, because string) {
	p.Excused = append(p.Excused, Excused{
		Rule: p.rule.Name, Path: f.Path, Line: f.Line, Symbol: f.Symbol, Quote: f.Quote,
		Exemption: by.Name, Reason: by.Reason.In(p.Options.Locale), Because: because,
	})
}
