#!/usr/bin/env node
// This file exists before the build does, so that npm can link the command when it installs.
import '../dist/main.js';
