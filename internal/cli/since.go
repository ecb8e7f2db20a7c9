package cli

import (
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/width"

	"onscope/internal/store/config"
	"onscope/internal/text/locale"
)

var (
	sinceUsage = locale.T("only what happened since `D`: a length of time (12h, 14d, 2w) or a date (2026-01-31)",
		"只列出 `D` 之後的事：時間長度（12h、14d、2w）或日期（2026-01-31）", "只列出 `D` 之后的事：时间长度（12h、14d、2w）或日期（2026-01-31）")
	badSince = locale.T("--since %q is neither a length of time nor a date; write it like 12h, 14d, 2w or 2026-01-31",
		"--since %q 不是時間長度也不是日期，請寫成 12h、14d、2w 或 2026-01-31", "--since %q 不是时间长度也不是日期，请写成 12h、14d、2w 或 2026-01-31")
	futureSince = locale.T("--since %q lies in the future; give an earlier date", "--since %q 是未來的時間，請改用較早的日期", "--since %q 是未来的时间，请改用较早的日期")
)

// sinceFlag adds --since. The function that it returns gives the start of the period, or the zero time without the flag.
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
	for _, layout := range []string{"2006-1-2", "2006-1-2 15:04", time.DateTime, "2006-1-2T15:04", "2006-1-2T15:04:05", time.RFC3339} {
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
