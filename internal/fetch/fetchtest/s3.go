package fetchtest

import (
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

// S3 is a plain http server with the two calls of S3 that fetching needs.
type S3 struct {
	URL string

	mu      sync.Mutex
	objects Files
	signers []string
}

// NewS3 starts a server that lasts as long as the test. Objects are named BUCKET/KEY, or
// BUCKET/KEY@VERSION for an earlier version.
func NewS3(t testing.TB, objects Files) *S3 {
	s := &S3{objects: objects}
	server := httptest.NewServer(http.HandlerFunc(s.answer))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Environ leads the AWS SDK to this server alone, with the dummy key "variable".
func (s *S3) Environ() map[string]string {
	return map[string]string{
		"AWS_ACCESS_KEY_ID": "variable", "AWS_SECRET_ACCESS_KEY": "s3cret", "AWS_ENDPOINT_URL": s.URL, "AWS_EC2_METADATA_DISABLED": "true",
	}
}

// Put sets an object's content.
func (s *S3) Put(name, content string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.objects[name] = content
}

// Signers returns the key and the region of the requests since the last call, without repeats.
func (s *S3) Signers() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	signers := strings.Join(slices.Compact(s.signers), ", ")
	s.signers = nil
	return signers
}

var signature = regexp.MustCompile(`^AWS4-HMAC-SHA256 Credential=(\w+)/\d+/([\w-]+)/s3/`)

func (s *S3) answer(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	signed := signature.FindStringSubmatch(r.Header.Get("Authorization"))
	if signed == nil || signed[1] == "stranger" {
		refuse(w, http.StatusForbidden, "AccessDenied")
		return
	}
	s.signers = append(s.signers, signed[1]+" "+signed[2])
	name, query := strings.Trim(r.URL.Path, "/"), r.URL.Query()
	if query.Has("list-type") {
		s.list(w, name, query.Get("prefix"), query.Get("continuation-token"))
		return
	}
	content, ok := s.objects[strings.TrimSuffix(name+"@"+query.Get("versionId"), "@")]
	if !ok {
		refuse(w, http.StatusNotFound, "NoSuchKey")
		return
	}
	_, _ = io.WriteString(w, content)
}

// list gives two objects a page, so that a small folder has several.
func (s *S3) list(w io.Writer, bucket, prefix, after string) {
	type object struct {
		Key  string
		Size int
	}
	var page struct {
		XMLName               xml.Name `xml:"ListBucketResult"`
		Contents              []object
		IsTruncated           bool
		NextContinuationToken string `xml:",omitempty"`
	}
	for _, name := range slices.Sorted(maps.Keys(s.objects)) {
		if key, ok := strings.CutPrefix(name, bucket+"/"); ok && strings.HasPrefix(key, prefix) && key > after {
			page.Contents = append(page.Contents, object{key, len(s.objects[name])})
		}
	}
	if len(page.Contents) > 2 {
		page.Contents, page.IsTruncated, page.NextContinuationToken = page.Contents[:2], true, page.Contents[1].Key
	}
	_ = xml.NewEncoder(w).Encode(page)
}

func refuse(w http.ResponseWriter, status int, code string) {
	w.WriteHeader(status)
	fmt.Fprintf(w, "<Error><Code>%s</Code><Message>Refused.</Message></Error>", code)
}
