package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Words that stand for a kind of token. No folded word has capitals, so they cannot occur in a text.
const (
	// Code is inline code, a path or an identifier.
	Code = "CODE"
	// Quote is text in quotation marks, which the writer mentions rather than says.
	Quote = "QUOTE"
	// Number is a number in digits, other than 0, which is a word of its own.
	Number = "NUM"
)

// maxSpan is the longest inline code or quotation, in bytes. A mark with no partner within it is ignored.
const maxSpan = 400

// Token is an English word, one Chinese character or a mark.
type Token struct {
	// Word is folded, with contractions written out.
	Word string
	// Start and End are byte offsets in the sentence.
	Start, End int

	bucket uint8
}

func bucketOf(word string) uint8 {
	hash := uint32(2166136261)
	for i := range len(word) {
		hash = (hash ^ uint32(word[i])) * 16777619
	}
	return uint8(hash ^ hash>>8 ^ hash>>16)
}

func tokenize(text string) []Token {
	tokens := make([]Token, 0, len(text)/4+1)
	for start := 0; start < len(text); {
		first, second, end := nextToken(text, start)
		for _, word := range [...]string{first, second} {
			if word != "" {
				tokens = append(tokens, Token{word, start, end, bucketOf(word)})
			}
		}
		start = end
	}
	return tokens
}

// JoinCalls makes one Code token of each "refund()", whose brackets would otherwise end a clause.
func (s *Sentence) JoinCalls() {
	joined := s.Tokens[:0]
	end := 0
	for _, token := range s.Tokens {
		if token.Start < end {
			continue
		}
		if strings.HasPrefix(s.Text[token.End:], "()") {
			end = token.End + len("()")
			token = Token{Code, token.Start, end, bucketOf(Code)}
		}
		joined = append(joined, token)
	}
	s.Tokens = joined
}

// nextToken reads what begins at start: no word, one, or the two of a contraction.
func nextToken(text string, start int) (first, second string, end int) {
	if text[start] == ' ' {
		return "", "", start + 1
	}
	if end := plainWordEnd(text, start); end > start {
		first, second = readPlainWord(strings.ToLower(text[start:end]))
		return first, second, end
	}
	r, size := utf8.DecodeRuneInString(text[start:])
	if kind, length := enclosed(text, start); length > 0 {
		return kind, "", start + length
	}
	switch {
	case isHan(r):
		return simplify(text[start : start+size]), "", start + size
	case isWordRune(r):
		end = wordEnd(text, start)
		first, second = readWord(Fold(text[start:end]))
		return first, second, end
	case r == '-' && start > 0 && text[start-1] != ' ':
		return "", "", start + size
	}
	return mark(foldRune(r)), "", start + size
}

// plainWordEnd returns the end of a run of English letters before a space, which most words are, or else start.
func plainWordEnd(text string, start int) int {
	end := start
	for end < len(text) && isEnglishLetter(text[end]) {
		end++
	}
	if end < len(text) && text[end] != ' ' {
		return start
	}
	return end
}

func isEnglishLetter(c byte) bool {
	if c >= 'a' {
		return c <= 'z'
	}
	return 'A' <= c && c <= 'Z'
}

func readPlainWord(word string) (first, second string) {
	if word == "cannot" {
		return "can", "not"
	}
	return word, ""
}

// enclosed measures the inline code or quotation that opens at start.
func enclosed(text string, start int) (kind string, length int) {
	r, size := utf8.DecodeRuneInString(text[start:])
	kind = Quote
	closer := ""
	switch r {
	case '`':
		kind = Code
		closer = "`"
		if strings.HasPrefix(text[start:], "``") {
			closer = "``"
			size = len(closer)
		}
	case '"':
		closer = `"`
	case '\'':
		if start > 0 && text[start-1] != ' ' && text[start-1] != '(' {
			return "", 0
		}
		closer = "'"
	case '“':
		closer = "”"
	case '「':
		closer = "」"
	case '『':
		closer = "』"
	default:
		return "", 0
	}
	inner := strings.Index(text[start+size:min(len(text), start+maxSpan)], closer)
	if inner < 0 {
		return "", 0
	}
	return kind, size + inner + len(closer)
}

func isWordRune(r rune) bool {
	if isHan(r) {
		return false
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

// wordEnd runs over letters and digits, and over the marks that join them in contractions, numbers and names.
func wordEnd(text string, start int) int {
	end := start
	for end < len(text) {
		r, size := utf8.DecodeRuneInString(text[end:])
		if !isWordRune(r) {
			next, _ := utf8.DecodeRuneInString(text[end+size:])
			thousands := r == ',' && unicode.IsDigit(next) && unicode.IsDigit(rune(text[end-1]))
			joins := strings.ContainsRune("'’._", r) && isWordRune(next)
			if !thousands && !joins {
				break
			}
		}
		end += size
	}
	return end
}

func readWord(word string) (first, second string) {
	switch {
	case word == "0" || word == "e.g" || word == "i.e":
		return word, ""
	case strings.Trim(word, "0123456789.,") == "":
		return Number, ""
	case strings.ContainsAny(word, "._"):
		return Code, ""
	case word == "cannot" || word == "can't":
		return "can", "not"
	case word == "won't":
		return "will", "not"
	case strings.HasSuffix(word, "n't"):
		return strings.TrimSuffix(word, "n't"), "not"
	}
	return splitContraction(word)
}

func splitContraction(word string) (first, second string) {
	stem, ending, _ := strings.Cut(word, "'")
	switch ending {
	case "ve":
		return stem, "have"
	case "ll":
		return stem, "will"
	case "re":
		return stem, "are"
	case "d":
		return stem, "would"
	case "m":
		return stem, "am"
	case "s":
		switch stem {
		case "it", "that", "there", "what", "here", "everything":
			return stem, "is"
		case "let":
			return stem, "us"
		}
	}
	return stem, ""
}

// mark names the punctuation that patterns can see. Brackets and table bars read as dashes: each sets a remark apart.
func mark(r rune) string {
	switch r {
	case ',', ';', ':', '/', '%', '=':
		return string(r)
	case '、':
		return "/"
	case '-', '–', '—', '(', ')', '|':
		return "-"
	case '→':
		return "→"
	case '✅', '✓', '✔', '☑':
		return "✅"
	case '❌', '✗', '✘':
		return "❌"
	case '⚠', '⏳', '🚧':
		return "⚠"
	}
	return ""
}

// IsStatus reports whether the token is a picture for done, failed or not quite.
func (t Token) IsStatus() bool { return t.Word == "✅" || t.Word == "❌" || t.Word == "⚠" }

// IsBreak reports whether the token ends a clause.
func (t Token) IsBreak() bool {
	return t.Word == "," || t.Word == ";" || t.Word == ":" || t.Word == "-"
}
