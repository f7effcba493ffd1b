package modules

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"github.com/reeve/reeve/internal/fetch"
)

// awsDomains matches the domain of each of AWS's partitions.
const awsDomains = `(?:amazonaws\.(?:com|com\.cn|eu)|c2s\.ic\.gov|sc2s\.sgov\.gov|csp\.hci\.ic\.gov|cloud\.adc-e\.uk)`

var (
	awsHost = regexp.MustCompile(`\.` + awsDomains + `$`)
	// s3Host captures the bucket and the region, either of which may be left out.
	s3Host = regexp.MustCompile(`^(?:(.+)\.)?s3(?:[.-]([a-z0-9-]+))?\.` + awsDomains + `$`)
)

// s3Address is an object in a bucket, or a folder of objects, with what the source says about reaching it.
type s3Address struct {
	shown       string
	endpoint    string // empty for AWS itself, whose endpoint the SDK chooses
	region      string // empty if the source names none
	bucket, key string
	version     string

	profile              string
	keyID, secret, token string
}

func (a s3Address) String() string { return a.shown }

func parseS3(address, rawQuery string) (origin, error) {
	if !strings.Contains(address, "://") {
		address = "s3://" + address
	}
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return nil, fetch.Invalidf("the source is not a valid URL")
	}
	archive, _, err := parseArchive(u.Path, rawQuery)
	if err != nil {
		return nil, err
	}
	query, err := url.ParseQuery(rawQuery)
	if err != nil {
		return nil, fetch.Invalidf("the part after the ? is not a valid query")
	}
	a := s3Address{
		version: query.Get("version"), profile: query.Get("aws_profile"),
		keyID: query.Get("aws_access_key_id"), secret: query.Get("aws_access_key_secret"), token: query.Get("aws_access_token"),
	}
	if a.keyID+a.secret+a.token != "" && (a.keyID == "" || a.secret == "") {
		return nil, fetch.Invalidf("a source with keys needs both aws_access_key_id and aws_access_key_secret")
	}
	if err := a.locate(*u, query.Get("region")); err != nil {
		return nil, err
	}
	if archive.format == "" {
		if a.version != "" {
			return nil, fetch.Invalidf("only an archive can have a version; name its format, as in archive=zip")
		}
		return s3FolderOrigin{a}, nil
	}
	// The version "null" is that of a bucket without versioning, where an object can be overwritten.
	if a.version != "" && a.version != "null" {
		a.shown += " version " + a.version
		archive.pinned = true
	}
	archive.file = s3File{a}
	return archive, nil
}

// locate fills in what a URL's host and path say.
func (a *s3Address) locate(u url.URL, region string) error {
	switch parts := s3Host.FindStringSubmatch(u.Host); {
	case parts != nil:
		u.Scheme, a.bucket, a.region = "https", parts[1], cmp.Or(parts[2], region)
	case awsHost.MatchString(u.Host):
		return fetch.Invalidf("%s is not a host of S3, such as BUCKET.s3.REGION.amazonaws.com or s3-REGION.amazonaws.com", u.Host)
	case u.Scheme == "https" || u.Scheme == "http":
		a.endpoint, a.region = u.Scheme+"://"+u.Host, region
	default:
		return fetch.Invalidf("write an S3 source as a URL, such as s3::https://BUCKET.s3.REGION.amazonaws.com/KEY")
	}
	a.shown, a.key = fetch.Shown(&u), strings.TrimPrefix(u.Path, "/")
	if a.bucket == "" {
		a.bucket, a.key, _ = strings.Cut(a.key, "/")
	}
	if a.bucket == "" || a.key == "" {
		return fetch.Invalidf("%s does not name both a bucket and a key", a.shown)
	}
	return nil
}
