package cli

import (
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/width"

	"onscope/internal/store/config"
)

// sinceFlag adds --since. The function that it returns gives the start of the period, or the
// zero time without the flag.
func (a *app) sinceFlag(cmd *cobra.Command) func() (time.Time, error) {
	written := cmd.Flags().String("since", "", a.say(sinceUsage))
	return func() (time.Time, error) {
		if !cmd.Flags().Changed("since") {
			return time.Time{}, nil
		}
		return parseSince(*written, time.Now())
	}
}

// parseSince reads a length of time before now, or a date in now's time zone.
func parseSince(written string, now time.Time) (time.Time, error) {
	text := strings.TrimSpace(width.Fold.String(written))
	if length, err := config.ParseDuration(text); err == nil {
		return now.Add(-length), nil
	}
	text = strings.ReplaceAll(strings.ToUpper(text), "/", "-")
	layouts := []string{
		"2006-1-2", "2006-1-2 15:04", time.DateTime, "2006-1-2T15:04", "2006-1-2T15:04:05", time.RFC3339,
	}
	for _, layout := range layouts {
		switch start, err := time.ParseInLocation(layout, text, now.Location()); {
		case err != nil:
		case start.After(now):
			return time.Time{}, futureSince.With(written)
		default:
			return start, nil
		}
	}
	return time.Time{}, badSince.With(written)
}
