package locale

import "fmt"

// Text is one sentence, or one fmt format, in every locale.
type Text struct{ english, traditional, simplified string }

// T declares a Text. All three forms must use the same arguments; %[2]s reorders them.
func T(english, traditional, simplified string) Text {
	return Text{english, traditional, simplified}
}

// In renders the text. Arguments that are a Text, a Message or a translated error are translated too.
func (t Text) In(l Locale, args ...any) string {
	format := t.english
	switch l {
	case Traditional:
		format = t.traditional
	case Simplified:
		format = t.simplified
	}
	if len(args) == 0 {
		return format
	}
	translated := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case Text:
			translated[i] = arg.In(l)
		case error:
			translated[i] = Explain(arg, l)
		default:
			translated[i] = arg
		}
	}
	return fmt.Sprintf(format, translated...)
}

// With binds arguments, leaving the choice of language to whoever shows the result.
func (t Text) With(args ...any) Message { return Message{t, args} }

// Message is a Text with its arguments. It is also the error type for whatever a user may read.
type Message struct {
	text Text
	args []any
}

// In renders the message.
func (m Message) In(l Locale) string { return m.text.In(l, m.args...) }

// IsZero reports whether the message says nothing.
func (m Message) IsZero() bool { return m.text == Text{} }

func (m Message) Error() string { return m.In(English) }

// Unwrap returns the arguments that are errors.
func (m Message) Unwrap() []error {
	var causes []error
	for _, arg := range m.args {
		if cause, ok := arg.(error); ok {
			causes = append(causes, cause)
		}
	}
	return causes
}

// Explain renders an error in l if it is translated, and as it stands otherwise.
func Explain(err error, l Locale) string {
	if translated, ok := err.(interface{ In(Locale) string }); ok {
		return translated.In(l)
	}
	return err.Error()
}
