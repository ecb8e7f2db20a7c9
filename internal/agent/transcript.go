package agent

// MaxOutput is how much of the end of a command's output is kept from a transcript.
const MaxOutput = 4 << 10
