package config

import (
	"strings"
	"time"
)

func (l *layer) applyReview(doc document) {
	set(l, "review.model", &l.Review.Model, doc.Review.Model, modelName)
	set(l, "review.instructions", &l.Review.Instructions, doc.Review.Instructions, asWritten)
	timeout := durationText(doc.Review.Timeout, "s")
	set(l, "review.timeout", &l.Review.Timeout, timeout, reviewTimeout)
	set(l, "review.timeout", &l.Review.QuickTimeout, timeout, reviewTimeout)
	if l.inProject && doc.Review.Command != nil {
		l.Warnings = append(l.Warnings, commandInProject.With(l.path, l.lineOf("review.command")))
		return
	}
	set(l, "review.command", &l.Review.Command, doc.Review.Command, argumentList)
}

// modelName refuses what a client would read as a flag.
func modelName(name string) (string, error) {
	name = strings.TrimSpace(name)
	if strings.HasPrefix(name, "-") || strings.ContainsAny(name, " \t\n") {
		return "", badModel.With(name)
	}
	return name, nil
}

func reviewTimeout(text string) (time.Duration, error) {
	timeout, err := ParseDuration(text)
	if timeout > MaxReviewTimeout {
		return 0, overLimit.With(FormatDuration(MaxReviewTimeout))
	}
	return timeout, err
}

func argumentList(arguments []string) ([]string, error) {
	if len(arguments) > 0 && strings.TrimSpace(arguments[0]) == "" {
		return nil, noProgram.With()
	}
	return arguments, nil
}
