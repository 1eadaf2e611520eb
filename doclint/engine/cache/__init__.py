"""Results kept between runs, as JSON, under keys made of content."""
