package install

import (
	"onscope/internal/store/config"
	"onscope/internal/text/locale"
)

// reviewAdvice tells of the quick review and its cost: to those who chose it, and to those on the default preset.
func reviewAdvice(preset config.Preset) []locale.Message {
	switch preset {
	case config.Daily:
		return []locale.Message{offerCareful.With()}
	case config.Careful:
		return []locale.Message{costOfCareful.With()}
	}
	return nil
}
