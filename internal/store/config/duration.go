package config

import (
	"strconv"
	"strings"
	"time"
)

const (
	day = 24 * time.Hour
	// maxDuration keeps the multiplication below far from overflow.
	maxDuration = 100 * 365 * day
)

// ParseDuration reads a positive Go duration, or a number of days (14d) or weeks (2w).
func ParseDuration(text string) (time.Duration, error) {
	normal := strings.ToLower(strings.ReplaceAll(text, " ", ""))
	length, err := time.ParseDuration(normal)
	for suffix, unit := range map[string]time.Duration{"d": day, "w": 7 * day} {
		if number, ok := strings.CutSuffix(normal, suffix); ok {
			var count float64
			count, err = strconv.ParseFloat(number, 64)
			length = time.Duration(min(count*float64(unit), float64(maxDuration)))
		}
	}
	if err != nil || length <= 0 {
		return 0, badDuration.With(text)
	}
	return length, nil
}

// FormatDuration writes a length of time as ParseDuration reads it.
func FormatDuration(length time.Duration) string {
	switch {
	case length%day == 0:
		return strconv.Itoa(int(length/day)) + "d"
	case length%time.Minute == 0:
		return strconv.Itoa(int(length/time.Minute)) + "m"
	}
	return length.String()
}
