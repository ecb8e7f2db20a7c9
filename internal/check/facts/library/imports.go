package library

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// importLines matches a line that imports a library, for each family of file extensions.
var importLines = sync.OnceValue(func() map[string]*regexp.Regexp {
	script := regexp.MustCompile(`(?:\bfrom|^import|\brequire\()\s*["']([@\w][^"']*)["']`)
	jvm := regexp.MustCompile(`^import (?:static )?([\w.]+)`)
	return map[string]*regexp.Regexp{
		".py": regexp.MustCompile(`^import (\w+)|^from (\w+)[\w.]* import `),
		".js": script, ".jsx": script, ".mjs": script, ".cjs": script, ".ts": script, ".tsx": script,
		".vue": script, ".svelte": script,
		".go":   regexp.MustCompile(`^(?:import )?(?:[\w.]+ )?"([\w./-]+)"$`),
		".rs":   regexp.MustCompile(`^use (\w+)::`),
		".rb":   regexp.MustCompile(`^require ["']([^"']+)`),
		".java": jvm, ".kt": jvm,
	}
})

func importsIn(file, text string) []Use {
	line := importLines()[path.Ext(file)]
	if line == nil {
		return nil
	}
	// "@/lib" is an alias for a folder of the project.
	uses := slices.DeleteFunc(matchLines(file, text, line), func(use Use) bool {
		return strings.HasPrefix(use.Name, "@/")
	})
	if line == importLines()[".java"] {
		for i := range uses {
			uses[i].Name = strings.ReplaceAll(uses[i].Name, ".", "/")
		}
	}
	return uses
}
