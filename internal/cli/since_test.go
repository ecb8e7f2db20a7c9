package cli

import (
	"testing"
	"time"
)

func FuzzParseSince(f *testing.F) {
	now := time.Date(2026, 3, 15, 12, 0, 0, 0, time.FixedZone("", 8*60*60))
	for written, want := range map[string]string{
		"14d": "03-01 12:00", " ２Ｗ ": "03-01 12:00", "90m": "03-15 10:30",
		"2026-03-02": "03-02 00:00", "2026/3/2": "03-02 00:00", "2026-03-02 09:30": "03-02 09:30", "2026-03-02T01:00:00Z": "03-02 09:00",
		"": "", "14": "", "-1d": "", "NaNd": "", "01/02/2026": "", "2026-02-30": "", "2026-03-16": "",
	} {
		f.Add(written)
		got, err := parseSince(written, now)
		if (err != nil) != (want == "") || err == nil && got.In(now.Location()).Format("01-02 15:04") != want {
			f.Errorf("parseSince(%q) = %v, %v; want %s", written, got, err, want)
		}
	}
	f.Fuzz(func(t *testing.T, written string) {
		if got, err := parseSince(written, now); err == nil && got.After(now) {
			t.Errorf("parseSince(%q) = %v", written, got)
		}
	})
}
