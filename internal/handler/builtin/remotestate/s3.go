package remotestate

import (
	"context"
	"crypto/md5"
	"encoding/base64"
	"path"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/fetch"
)

var s3Backend = backend{
	arguments: arguments{
		"bucket":               {ty: cty.String, required: true},
		"key":                  {ty: cty.String, required: true},
		"workspace_key_prefix": {ty: cty.String},
		"region":               {ty: cty.String, variables: []string{"AWS_REGION", "AWS_DEFAULT_REGION"}, required: true},
		"encrypt":              {ty: cty.Bool},
		"sse_customer_key":     {ty: cty.String, variables: []string{"AWS_SSE_CUSTOMER_KEY"}, isCredential: always},
		"skip_s3_checksum":     {ty: cty.Bool},

		"endpoints":              {nested: arguments{"s3": {ty: cty.String}, "sts": {ty: cty.String}, "iam": ignored, "dynamodb": ignored}},
		"endpoint":               {ty: cty.String, variables: []string{"AWS_ENDPOINT_URL_S3", "AWS_S3_ENDPOINT"}},
		"sts_endpoint":           {ty: cty.String, variables: []string{"AWS_ENDPOINT_URL_STS", "AWS_STS_ENDPOINT"}},
		"sts_region":             {ty: cty.String},
		"use_path_style":         {ty: cty.Bool},
		"force_path_style":       {ty: cty.Bool},
		"use_dualstack_endpoint": {ty: cty.Bool},
		"use_fips_endpoint":      {ty: cty.Bool},
		"custom_ca_bundle":       {ty: cty.String},
		"insecure":               {ty: cty.Bool},
		"max_retries":            {ty: cty.Number},

		"access_key":               {ty: cty.String, isCredential: always},
		"secret_key":               {ty: cty.String, isCredential: always},
		"token":                    {ty: cty.String, isCredential: always},
		"profile":                  {ty: cty.String},
		"shared_credentials_file":  {ty: cty.String},
		"shared_credentials_files": {ty: cty.List(cty.String)},
		"shared_config_files":      {ty: cty.List(cty.String), variables: []string{"AWS_SHARED_CONFIG_FILE"}},
		"skip_metadata_api_check":  {ty: cty.Bool},
		"allowed_account_ids":      {ty: cty.List(cty.String)},
		"forbidden_account_ids":    {ty: cty.List(cty.String)},
		"assume_role": {nested: arguments{
			"role_arn":            {ty: cty.String, required: true},
			"session_name":        {ty: cty.String},
			"external_id":         {ty: cty.String},
			"duration":            ignored, // a session serves one read
			"policy":              {ty: cty.String},
			"policy_arns":         {ty: cty.List(cty.String)},
			"tags":                {ty: cty.Map(cty.String)},
			"transitive_tag_keys": {ty: cty.List(cty.String)},
		}},
		// These are the older spellings of the arguments in assume_role.
		"role_arn":                        {ty: cty.String},
		"session_name":                    {ty: cty.String},
		"external_id":                     {ty: cty.String},
		"assume_role_duration_seconds":    ignored,
		"assume_role_policy":              {ty: cty.String},
		"assume_role_policy_arns":         {ty: cty.List(cty.String)},
		"assume_role_tags":                {ty: cty.Map(cty.String)},
		"assume_role_transitive_tag_keys": {ty: cty.List(cty.String)},

		"assume_role_with_web_identity":      {instead: setOnAgent("AWS_ROLE_ARN and AWS_WEB_IDENTITY_TOKEN_FILE"), isCredential: always},
		"ec2_metadata_service_endpoint":      {instead: setOnAgent("AWS_EC2_METADATA_SERVICE_ENDPOINT")},
		"ec2_metadata_service_endpoint_mode": {instead: setOnAgent("AWS_EC2_METADATA_SERVICE_ENDPOINT_MODE")},
		"http_proxy":                         {instead: setOnAgent("HTTP_PROXY"), isCredential: urlHasCredential},
		"https_proxy":                        {instead: setOnAgent("HTTPS_PROXY"), isCredential: urlHasCredential},
		"no_proxy":                           {instead: setOnAgent("NO_PROXY")},

		"acl":                         ignored,
		"kms_key_id":                  ignored,
		"state_tags":                  ignored,
		"lock_tags":                   ignored,
		"use_lockfile":                ignored,
		"dynamodb_table":              ignored,
		"dynamodb_endpoint":           ignored,
		"iam_endpoint":                ignored,
		"retry_mode":                  ignored,
		"skip_credentials_validation": ignored,
		"skip_region_validation":      ignored,
		"skip_requesting_account_id":  ignored,
	},
	hasWorkspaces: true,
	fetch:         fetchObject,
}

func setOnAgent(variables string) string { return "set " + variables + " in the agent's environment" }

func fetchObject(ctx context.Context, r request) (string, []byte, error) {
	bucket, key := r.text("bucket"), r.text("key")
	if r.workspace != defaultWorkspace {
		key = path.Join(r.textOr("workspace_key_prefix", "env:"), r.workspace, key)
	}
	place := "s3://" + bucket + "/" + key
	get := &s3.GetObjectInput{Bucket: &bucket, Key: &key}
	// OpenTofu stores a state under the customer's key only if encrypt is set too.
	if encoded := r.text("sse_customer_key"); encoded != "" && r.flag("encrypt") {
		const keySize = 32
		secret, err := base64.StdEncoding.DecodeString(encoded)
		if err != nil || len(secret) != keySize {
			return "", nil, errors.Errorf(`"sse_customer_key" must be %d bytes in base64`, keySize)
		}
		sum := md5.Sum(secret)
		get.SSECustomerAlgorithm, get.SSECustomerKey = new("AES256"), &encoded
		get.SSECustomerKeyMD5 = new(base64.StdEncoding.EncodeToString(sum[:]))
	}
	config, err := awsConfig(ctx, r)
	if err != nil {
		return place, nil, fetch.WithoutAWSKeys(err)
	}
	object, err := s3.NewFromConfig(config, func(o *s3.Options) {
		overrideEndpoint(&o.BaseEndpoint, r.textOr("endpoints.s3", r.text("endpoint")))
		o.UsePathStyle = r.flag("use_path_style") || r.flag("force_path_style")
		o.DisableLogOutputChecksumValidationSkipped = true // the SDK would write to the agent's standard error
		if r.flag("skip_s3_checksum") {
			o.ResponseChecksumValidation = aws.ResponseChecksumValidationWhenRequired
		}
	}).GetObject(ctx, get)
	if errors.HasType[*types.NoSuchKey](err) {
		return place, nil, nil
	} else if err != nil {
		return place, nil, fetch.WithoutAWSKeys(err)
	}
	defer object.Body.Close()
	content, err := readWithinLimit(object.Body)
	return place, content, err
}
